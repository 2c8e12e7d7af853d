;; Montgomery multiplication with 128-bit SIMD. `../wasm-machine.ts` is its only caller.
;;
;; A number is n limbs of 28 bits, lowest first, each in 32 bits; n is a multiple of 4 and at most
;; 124. Four zero limbs lie before and after it. With R = 2^(28n) above 4 times the modulus m,
;; operands below 2m give a * b / R below 2m, so nothing is ever subtracted.
;;
;; Products are summed in 2n columns of 64 bits, at addresses 0 to 2047. A column takes at most
;; 2n <= 248 products of 56 bits, so it cannot overflow, and carries wait until the end.
(module
  ;; The bytes in a number: 4n.
  (import "setup" "size" (global $size i32))
  ;; The addresses of the modulus, and of a number that `square` may overwrite.
  (import "setup" "modulus" (global $modulus i32))
  (import "setup" "spare" (global $spare i32))
  ;; -1/m modulo 2^28.
  (import "setup" "inverse" (global $inverse i32))
  (memory (export "memory") 1)

  (func $clearColumns
    (memory.fill (i32.const 0) (i32.const 0) (i32.shl (global.get $size) (i32.const 2))))

  ;; Adds the four limbs of x times the limbs from address y on to the columns from `column` on.
  ;; A turn fills four columns and looks three limbs back, so the last, at `end`, reads padding.
  (func $addRows (param $column i32) (param $x v128) (param $y i32) (param $end i32)
    (local $x0 v128) (local $x1 v128) (local $x2 v128) (local $x3 v128)
    (local $y0 v128) (local $y1 v128) (local $y2 v128) (local $y3 v128)
    (local.set $x0 (i32x4.splat (i32x4.extract_lane 0 (local.get $x))))
    (local.set $x1 (i32x4.splat (i32x4.extract_lane 1 (local.get $x))))
    (local.set $x2 (i32x4.splat (i32x4.extract_lane 2 (local.get $x))))
    (local.set $x3 (i32x4.splat (i32x4.extract_lane 3 (local.get $x))))
    ;; Offsets cannot be negative.
    (local.set $y (i32.sub (local.get $y) (i32.const 12)))
    (loop $turn
      (local.set $y0 (v128.load offset=12 (local.get $y)))
      (local.set $y1 (v128.load offset=8 (local.get $y)))
      (local.set $y2 (v128.load offset=4 (local.get $y)))
      (local.set $y3 (v128.load (local.get $y)))
      (v128.store (local.get $column)
        (i64x2.add (v128.load (local.get $column))
          (i64x2.add
            (i64x2.add
              (i64x2.extmul_low_i32x4_u (local.get $x0) (local.get $y0))
              (i64x2.extmul_low_i32x4_u (local.get $x1) (local.get $y1)))
            (i64x2.add
              (i64x2.extmul_low_i32x4_u (local.get $x2) (local.get $y2))
              (i64x2.extmul_low_i32x4_u (local.get $x3) (local.get $y3))))))
      (v128.store offset=16 (local.get $column)
        (i64x2.add (v128.load offset=16 (local.get $column))
          (i64x2.add
            (i64x2.add
              (i64x2.extmul_high_i32x4_u (local.get $x0) (local.get $y0))
              (i64x2.extmul_high_i32x4_u (local.get $x1) (local.get $y1)))
            (i64x2.add
              (i64x2.extmul_high_i32x4_u (local.get $x2) (local.get $y2))
              (i64x2.extmul_high_i32x4_u (local.get $x3) (local.get $y3))))))
      (local.set $column (i32.add (local.get $column) (i32.const 32)))
      (local.set $y (i32.add (local.get $y) (i32.const 16)))
      (br_if $turn (i32.lt_u (local.get $y) (local.get $end)))))

  ;; Writes the columns' value divided by R, modulo m, to `target`.
  (func $reduce (param $target i32)
    (local $column i32) (local $end i32) (local $sum i64) (local $inverse i64)
    (local $m0 i64) (local $m1 i64) (local $m2 i64) (local $m3 i64)
    (local $q0 i64) (local $q1 i64) (local $q2 i64) (local $q3 i64)
    (local.set $inverse (i64.extend_i32_u (global.get $inverse)))
    (local.set $m0 (i64.load32_u (global.get $modulus)))
    (local.set $m1 (i64.load32_u offset=4 (global.get $modulus)))
    (local.set $m2 (i64.load32_u offset=8 (global.get $modulus)))
    (local.set $m3 (i64.load32_u offset=12 (global.get $modulus)))

    ;; Each turn finds the four limbs q for which adding q * m clears the four lowest columns.
    ;; Those columns are summed here, in `sum`, which leaves their carry; $addRows does the rest.
    (loop $fourColumns
      (local.set $sum (i64.add (local.get $sum) (i64.load (local.get $column))))
      (local.set $q0 (i64.and (i64.mul (local.get $sum) (local.get $inverse)) (i64.const 0xfffffff)))
      (local.set $sum
        (i64.shr_u (i64.add (local.get $sum) (i64.mul (local.get $q0) (local.get $m0))) (i64.const 28)))

      (local.set $sum
        (i64.add (local.get $sum)
          (i64.add (i64.load offset=8 (local.get $column)) (i64.mul (local.get $q0) (local.get $m1)))))
      (local.set $q1 (i64.and (i64.mul (local.get $sum) (local.get $inverse)) (i64.const 0xfffffff)))
      (local.set $sum
        (i64.shr_u (i64.add (local.get $sum) (i64.mul (local.get $q1) (local.get $m0))) (i64.const 28)))

      (local.set $sum
        (i64.add (local.get $sum)
          (i64.add
            (i64.add (i64.load offset=16 (local.get $column)) (i64.mul (local.get $q0) (local.get $m2)))
            (i64.mul (local.get $q1) (local.get $m1)))))
      (local.set $q2 (i64.and (i64.mul (local.get $sum) (local.get $inverse)) (i64.const 0xfffffff)))
      (local.set $sum
        (i64.shr_u (i64.add (local.get $sum) (i64.mul (local.get $q2) (local.get $m0))) (i64.const 28)))

      (local.set $sum
        (i64.add (local.get $sum)
          (i64.add
            (i64.add (i64.load offset=24 (local.get $column)) (i64.mul (local.get $q0) (local.get $m3)))
            (i64.add (i64.mul (local.get $q1) (local.get $m2)) (i64.mul (local.get $q2) (local.get $m1))))))
      (local.set $q3 (i64.and (i64.mul (local.get $sum) (local.get $inverse)) (i64.const 0xfffffff)))
      (local.set $sum
        (i64.shr_u (i64.add (local.get $sum) (i64.mul (local.get $q3) (local.get $m0))) (i64.const 28)))

      (local.set $column (i32.add (local.get $column) (i32.const 32)))
      (call $addRows
        (local.get $column)
        (i64x2.replace_lane 1
          (i64x2.splat (i64.or (local.get $q0) (i64.shl (local.get $q1) (i64.const 32))))
          (i64.or (local.get $q2) (i64.shl (local.get $q3) (i64.const 32))))
        (i32.add (global.get $modulus) (i32.const 16))
        (i32.add (global.get $modulus) (global.get $size)))
      (br_if $fourColumns (i32.lt_u (local.get $column) (i32.shl (global.get $size) (i32.const 1)))))

    ;; The upper n columns, with their carries, are the result.
    (local.set $end (i32.add (local.get $target) (global.get $size)))
    (loop $limb
      (local.set $sum (i64.add (local.get $sum) (i64.load (local.get $column))))
      (i64.store32 (local.get $target) (i64.and (local.get $sum) (i64.const 0xfffffff)))
      (local.set $sum (i64.shr_u (local.get $sum) (i64.const 28)))
      (local.set $column (i32.add (local.get $column) (i32.const 8)))
      (local.set $target (i32.add (local.get $target) (i32.const 4)))
      (br_if $limb (i32.lt_u (local.get $target) (local.get $end)))))

  ;; The target is written last, so it may be an operand.
  (func (export "multiply") (param $target i32) (param $a i32) (param $b i32)
    (local $offset i32)
    (call $clearColumns)
    (loop $fourLimbs
      (call $addRows
        (i32.shl (local.get $offset) (i32.const 1))
        (v128.load (i32.add (local.get $a) (local.get $offset)))
        (local.get $b)
        (i32.add (local.get $b) (global.get $size)))
      (local.set $offset (i32.add (local.get $offset) (i32.const 16)))
      (br_if $fourLimbs (i32.lt_u (local.get $offset) (global.get $size))))
    (call $reduce (local.get $target)))

  ;; Each block of four limbs is multiplied only by itself and by twice the limbs above it. The spare
  ;; number holds that factor: zeros, the block, the doubled limbs.
  (func (export "square") (param $target i32) (param $a i32)
    (local $offset i32) (local $factor i32) (local $block v128)
    (call $clearColumns)
    (loop $double
      (v128.store (i32.add (global.get $spare) (local.get $offset))
        (i32x4.shl (v128.load (i32.add (local.get $a) (local.get $offset))) (i32.const 1)))
      (local.set $offset (i32.add (local.get $offset) (i32.const 16)))
      (br_if $double (i32.lt_u (local.get $offset) (global.get $size))))
    (local.set $offset (i32.const 0))
    (loop $fourLimbs
      (local.set $block (v128.load (i32.add (local.get $a) (local.get $offset))))
      (local.set $factor (i32.add (global.get $spare) (local.get $offset)))
      (v128.store (local.get $factor) (local.get $block))
      (call $addRows
        (i32.shl (local.get $offset) (i32.const 2))
        (local.get $block)
        (local.get $factor)
        (i32.add (global.get $spare) (global.get $size)))
      (v128.store (local.get $factor) (v128.const i64x2 0 0))
      (local.set $offset (i32.add (local.get $offset) (i32.const 16)))
      (br_if $fourLimbs (i32.lt_u (local.get $offset) (global.get $size))))
    (call $reduce (local.get $target))))
