import { receiptPrefix, type Receipt, type ReceiptPage } from '#voting-server/summary';
import { plainDigits } from '../common/typed-hash.ts';

export interface Finding {
  readonly tone: 'success' | 'warning';
  readonly text: string;
  readonly receipts: readonly Receipt[];
}

const TELL = 'If you saw your finalization code, tell the election’s officials.';
const WAIT = 'A ballot can take a few minutes to appear, and in rare cases appears only when voting closes.';

const FATES: Record<Receipt['fate'], string> = {
  recorded: 'This ballot is in the record, and waits for the count.',
  counted: 'This ballot is in the record, and was counted.',
  withheld:
    'This ballot is in the record, but stays unopened: its district has too few ballots to keep them secret.',
  doubled:
    'The record has two different ballots from this card, so neither counts. Tell the election’s officials.',
  revoked:
    'This card was revoked, and no ballot from it counts. If you were given a new card, look that one up.',
  'on-paper': 'This card was revoked for a vote on paper, so no online ballot from it counts.',
  cancelled: 'This ballot is in the record, but the election is cancelled.',
  unused: 'This card is on the roll, and the record has no ballot from it.',
};

/** Finds a ballot's fingerprint or a card's number. */
export async function lookUp(
  typed: string,
  pageAt: (prefix: string) => Promise<ReceiptPage>,
): Promise<Finding> {
  const digits = plainDigits(typed);
  if (!/^([0-9a-f]{32}){1,2}$/.test(digits)) {
    throw new Error(
      `A ballot fingerprint has 64 characters and a card number 32, all from 0 to 9 and a to f. You typed ${digits.length}.\nCompare it with your receipt. Never type your start key or a code here.`,
    );
  }
  const page = await pageAt(receiptPrefix(digits));
  const receipts = page.receipts.filter(({ card, ballot }) => card === digits || ballot === digits);
  const fate = receipts[0]?.fate;
  const advice = page.sealed ? TELL : WAIT;
  if (!fate) {
    const text =
      digits.length === 32
        ? 'This election has no card with that number. Check each character.'
        : `The record has no ballot with that fingerprint. Check each character. ${advice}`;
    return { tone: 'warning', text, receipts };
  }
  return {
    tone: fate === 'recorded' || fate === 'counted' ? 'success' : 'warning',
    text: fate === 'unused' ? `${FATES.unused} ${advice}` : FATES[fate],
    receipts,
  };
}
