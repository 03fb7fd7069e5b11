//go:build goexperiment.simd && wasm

#include "go_asm.h"
#include "textflag.h"
#include "vector_wasm.h"

// The loops that convert cells and move rows. None reads or writes past its last row.

#define HALF(o) ADDRESS(R1); I64Load $(o); I64x2Splat

// Small integers become eight 16-bit lanes, and those two vectors of f32.
#define FROM_I8(i) HALF(8*i); I16x8ExtendLowI8x16S
#define FROM_U8(i) HALF(8*i); I16x8ExtendLowI8x16U
#define FROM_16(i) LOAD(R1, 16*i)
#define SAVE_F32(o, EXTEND) ADDRESS(R0); Get V0; EXTEND; F32x4ConvertI32x4S; STORE(o)
#define SIGNED(i, FROM) FROM(i); Set V0; SAVE_F32(32*i, I32x4ExtendLowI16x8S); SAVE_F32(32*i+16, I32x4ExtendHighI16x8S)
#define UNSIGNED(i, FROM) FROM(i); Set V0; SAVE_F32(32*i, I32x4ExtendLowI16x8U); SAVE_F32(32*i+16, I32x4ExtendHighI16x8U)

TEXT ·i8ToF32(SB), NOSPLIT, $0-16
	BEGIN; ROWS(SIGNED, FROM_I8, 32, 8, 0); RET

TEXT ·u8ToF32(SB), NOSPLIT, $0-16
	BEGIN; ROWS(UNSIGNED, FROM_U8, 32, 8, 0); RET

TEXT ·i16ToF32(SB), NOSPLIT, $0-16
	BEGIN; ROWS(SIGNED, FROM_16, 32, 16, 0); RET

TEXT ·u16ToF32(SB), NOSPLIT, $0-16
	BEGIN; ROWS(UNSIGNED, FROM_16, 32, 16, 0); RET

// Conversions to and from f64 take two rows at a time; p counts the pairs.
#define PAIRS(i, PAIR) PAIR((4*i)); PAIR((4*i+1)); PAIR((4*i+2)); PAIR((4*i+3))
#define WIDEN(p, CONVERT) ADDRESS(R0); HALF(8*p); CONVERT; STORE(16*p)
#define FROM_I32(p) WIDEN(p, F64x2ConvertLowI32x4S)
#define FROM_U32(p) WIDEN(p, F64x2ConvertLowI32x4U)
#define FROM_F32(p) WIDEN(p, F64x2PromoteLowF32x4)
#define TO_F32(p) ADDRESS(R0); LOAD(R1, 16*p); F32x4DemoteF64x2Zero; I64x2ExtractLane $0; I64Store $(8*p)

TEXT ·i32ToF64(SB), NOSPLIT, $0-16
	BEGIN; ROWS(PAIRS, FROM_I32, 64, 32, 0); RET

TEXT ·u32ToF64(SB), NOSPLIT, $0-16
	BEGIN; ROWS(PAIRS, FROM_U32, 64, 32, 0); RET

TEXT ·f32ToF64(SB), NOSPLIT, $0-16
	BEGIN; ROWS(PAIRS, FROM_F32, 64, 32, 0); RET

TEXT ·f64ToF32(SB), NOSPLIT, $0-16
	BEGIN; ROWS(PAIRS, TO_F32, 32, 64, 0); RET

// Adding 1.5 * 2^52 to a whole number leaves its two's complement in the low
// bytes of the sum. KEEP lists the bytes of a pair that are wanted.
#define KEEP(bytes) I64Const $0x4338000000000000; I64x2Splat; Set V0; I64Const $bytes; I64x2Splat; Set V1
#define LOW_BYTES(p) ADDRESS(R0); LOAD(R1, 16*p); Get V0; F64x2Add; Get V1; I8x16Swizzle; I64x2ExtractLane $0
#define TO_8(p) LOW_BYTES(p); I64Store16 $(2*p)
#define TO_16(p) LOW_BYTES(p); I64Store32 $(4*p)
#define TO_32(p) LOW_BYTES(p); I64Store $(8*p)

TEXT ·f64ToInt8(SB), NOSPLIT, $0-16
	BEGIN; KEEP(0x0800); ROWS(PAIRS, TO_8, 8, 64, 0); RET

TEXT ·f64ToInt16(SB), NOSPLIT, $0-16
	BEGIN; KEEP(0x09080100); ROWS(PAIRS, TO_16, 16, 64, 0); RET

TEXT ·f64ToInt32(SB), NOSPLIT, $0-16
	BEGIN; KEEP(0x0b0a090803020100); ROWS(PAIRS, TO_32, 32, 64, 0); RET

// R11 is the offset of a row in the columns.
#define CELL(column) ADDRESS(column); ADDRESS(R11); I32Add
#define GATHER(j, size, READ, WRITE) \
	ADDRESS(R0); CELL(R9); READ $0; WRITE $(size*j); \
	ADDRESS(R2); CELL(R10); READ $0; WRITE $(size*j)
#define SCATTER(j, size, READ, WRITE) \
	CELL(R9); ADDRESS(R0); READ $(size*j); WRITE $0; \
	CELL(R10); ADDRESS(R2); READ $(size*j); WRITE $0

#define ROW(j, MOVE, size, READ, WRITE) ADDRESS(R1); I64Load32U $(4*j); I64Const $size; I64Mul; Set R11; MOVE(j, size, READ, WRITE)
#define EIGHT(MOVE, size, READ, WRITE) \
	ROW(0, MOVE, size, READ, WRITE); ROW(1, MOVE, size, READ, WRITE); \
	ROW(2, MOVE, size, READ, WRITE); ROW(3, MOVE, size, READ, WRITE); \
	ROW(4, MOVE, size, READ, WRITE); ROW(5, MOVE, size, READ, WRITE); \
	ROW(6, MOVE, size, READ, WRITE); ROW(7, MOVE, size, READ, WRITE)
#define CELLS8(_, MOVE) EIGHT(MOVE, 1, I32Load8U, I32Store8)
#define CELLS16(_, MOVE) EIGHT(MOVE, 2, I32Load16U, I32Store16)
#define CELLS32(_, MOVE) EIGHT(MOVE, 4, I32Load, I32Store)
#define CELLS64(_, MOVE) EIGHT(MOVE, 8, I64Load, I64Store)
#define TRANSFER(CELLS, MOVE, bytes) BEGIN_TRANSIT; WHILE(1, ONCE, CELLS, MOVE, bytes, 32, bytes); RET

TEXT ·gather8(SB), NOSPLIT, $0-16
	TRANSFER(CELLS8, GATHER, 8)

TEXT ·gather16(SB), NOSPLIT, $0-16
	TRANSFER(CELLS16, GATHER, 16)

TEXT ·gather32(SB), NOSPLIT, $0-16
	TRANSFER(CELLS32, GATHER, 32)

TEXT ·gather64(SB), NOSPLIT, $0-16
	TRANSFER(CELLS64, GATHER, 64)

TEXT ·scatter8(SB), NOSPLIT, $0-16
	TRANSFER(CELLS8, SCATTER, 8)

TEXT ·scatter16(SB), NOSPLIT, $0-16
	TRANSFER(CELLS16, SCATTER, 16)

TEXT ·scatter32(SB), NOSPLIT, $0-16
	TRANSFER(CELLS32, SCATTER, 32)

TEXT ·scatter64(SB), NOSPLIT, $0-16
	TRANSFER(CELLS64, SCATTER, 64)

// An accumulation walks the lists of d and a, in R0 and R1. R9 and R10 are their cells.
#define LIST(name, r, cells) \
	Get r; Set cells; \
	FIELD(name); I32WrapI64; I64Load $register_list; Tee r; I64Eqz; If; MOVD $·consecutive(SB), r; End
#define LISTED(j, list, cells, shift) ADDRESS(list); I32Load $(4*j); I32Const $shift; I32Shl; ADDRESS(cells); I32Add
#define ADD_ROW(j, shift, READ, WRITE, scale, MUL, SUM) \
	LISTED(j, R0, R9, shift); I64ExtendI32U; Tee R11; I32WrapI64; \
	LISTED(j, R1, R10, shift); READ $0; Get scale; MUL; ADDRESS(R11); READ $0; SUM; WRITE $0
#define ADD_ROW32(j) ADD_ROW(j, 2, F32Load, F32Store, F0, F32Mul, F32Add)
#define ADD_ROW64(j) ADD_ROW(j, 3, F64Load, F64Store, F16, F64Mul, F64Add)
#define EACH_ROW(_, DO) DO(0); DO(1); DO(2); DO(3); DO(4); DO(5); DO(6); DO(7)
#define ACCUMULATE(READ, scale, DO) \
	BEGIN; LIST(instruction_d, R0, R9); LIST(instruction_a, R1, R10); \
	ADDRESS(R2); READ $0; Set scale; \
	WHILE(1, ONCE, EACH_ROW, DO, 32, 32, 0); RET

TEXT ·accumulate32(SB), NOSPLIT, $0-16
	ACCUMULATE(F32Load, F0, ADD_ROW32)

TEXT ·accumulate64(SB), NOSPLIT, $0-16
	ACCUMULATE(F64Load, F16, ADD_ROW64)

#define RAISE(i, _) Get V0; LOAD(R1, 32*i); LOAD(R1, 32*i+16); I32x4MaxU; I32x4MaxU; Set V0
TEXT ·raise(SB), NOSPLIT, $0-24
	MOVD tops+0(FP), R9
	MOVD rows+8(FP), R1
	MOVD n+16(FP), R7
	MOVD $-1, R4
	LOAD(R9, 0); Set V0
	ROWS(RAISE, _, 0, 32, 0)
	ADDRESS(R9); Get V0; STORE(0)
	RET

// R0 is the next place in out, R4 the word, R5 the position of its first bit and R9 the table setBits.
#define LOWEST(o) \
	ADDRESS(R0); Get R4; I64Ctz; Get R5; I64Add; I64Store32 $o; \
	Get R4; Get R4; I64Const $1; I64Sub; I64And; Set R4
#define BYTE_OF_WORD(i) \
	Get R4; I64Const $(8*i); I64ShrU; I64Const $255; I64And; Tee R6; I64Const $5; I64Shl; Get R9; I64Add; Set R10; \
	ADDRESS(R0); LOAD(R10, 0); Get V0; I32x4Add; STORE(0); \
	ADDRESS(R0); LOAD(R10, 16); Get V0; I32x4Add; STORE(16); \
	Get V0; Get V1; I32x4Add; Set V0; \
	Get R0; Get R6; I64Popcnt; I64Const $2; I64Shl; I64Add; Set R0

TEXT ·listBits(SB), NOSPLIT, $0-40
	MOVD out+0(FP), R0
	MOVD words+8(FP), R1
	MOVD n+16(FP), R7
	MOVD first+24(FP), R5
	MOVD $·setBits(SB), R9
	Get R0; Set R8
	I32Const $8; I32x4Splat; Set V1
	Loop
		ADDRESS(R1); I64Load $0; Tee R4; I64Popcnt; Tee R6; I64Const $4; I64LeU
		If
			// Writing four positions, wanted or not, is cheaper than a mispredicted branch.
			LOWEST(0); LOWEST(4); LOWEST(8); LOWEST(12)
			Get R0; Get R6; I64Const $2; I64Shl; I64Add; Set R0
		Else
			ADDRESS(R5); I32x4Splat; Set V0
			BYTE_OF_WORD(0); BYTE_OF_WORD(1); BYTE_OF_WORD(2); BYTE_OF_WORD(3)
			BYTE_OF_WORD(4); BYTE_OF_WORD(5); BYTE_OF_WORD(6); BYTE_OF_WORD(7)
		End
		ADD(R1, 8); ADD(R5, 64); ADD(R7, -1)
		ADDRESS(R7); BrIf $0
	End
	Get R0; Get R8; I64Sub; I64Const $2; I64ShrU; Set R0
	MOVD R0, ret+32(FP)
	RET
