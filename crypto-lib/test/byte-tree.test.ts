import assert from 'node:assert/strict';
import fc from 'fast-check';
import { concat, decodeByteTree, encodeByteTree, fromHex, MalformedError, range, toHex } from '../index.ts';
import { quick } from './seeded.ts';

const treeOf = (depth) =>
  depth === 0 ? fc.uint8Array() : fc.oneof(fc.uint8Array(), fc.array(treeOf(depth - 1), { maxLength: 3 }));

const hex = (spaced) => fromHex(spaced.replaceAll(' ', ''));
const malformed = (message) => (error) => error instanceof MalformedError && message.test(error.message);

describe('byte trees', () => {
  it('are a tag, a 32-bit count and the contents', () => {
    assert.deepEqual(
      encodeByteTree([[hex('af')], hex('03e1'), []]),
      hex('00 00000003  00 00000001 01 00000001 af  01 00000002 03e1  00 00000000'),
    );
  });

  it('decode to what was encoded, also from the middle of a buffer', () => {
    const property = fc.property(treeOf(3), (tree) =>
      assert.deepEqual(decodeByteTree(concat([hex('ffff'), encodeByteTree(tree)]).subarray(2)), tree),
    );
    fc.assert(property, quick());
  });

  for (const [fault, bytes, message] of [
    ['nothing', '', /^cut short at byte 0$/],
    ['half a header', '01 0000', /^cut short at byte 0$/],
    ['a missing child', '00 00000002 01 00000005 0102030405', /^cut short at byte 15$/],
    ['an unknown tag', '00 00000001 02 00000000', /^unknown tag at byte 5$/],
    ['a leaf longer than the input', '01 00000002 ff', /length at byte 0 runs past/],
    ['four billion children', '00 ffffffff 01 00000000', /length at byte 0 runs past/],
    ['surplus data', '01 00000000 00', /^surplus data from byte 5$/],
    ['endless nesting', '00 00000001'.repeat(50_000), /^nested too deeply at byte 45$/],
  ]) {
    it(`refuse ${fault}, and say where`, () => {
      assert.throws(() => decodeByteTree(hex(bytes)), malformed(message));
    });
  }

  it('refuse every truncation', () => {
    const bytes = encodeByteTree([[hex('0102'), []], hex('03')]);
    for (const length of range(bytes.length)) {
      assert.throws(() => decodeByteTree(bytes.subarray(0, length)), MalformedError);
    }
  });

  it('after any change of a byte are malformed, or the one encoding of another tree', () => {
    const property = fc.property(treeOf(3), fc.nat(), fc.nat(255), (tree, position, byte) => {
      const bytes = encodeByteTree(tree);
      bytes[position % bytes.length] = byte;
      try {
        return toHex(encodeByteTree(decodeByteTree(bytes))) === toHex(bytes);
      } catch (error) {
        return error instanceof MalformedError;
      }
    });
    fc.assert(property, quick(300));
  });
});
