//go:build goexperiment.simd && wasm

#include "go_asm.h"
#include "textflag.h"
#include "vector_wasm.h"

// The loops for arithmetic and comparison. Each operation is a macro that leaves
// the vector for the byte offset o on the stack.

#define A(o) LOAD(R1, o)
#define B(o) LOAD(R2, o)
#define C(o) LOAD(R3, o)

#define SAVE(o, OP) ADDRESS(R0); OP(o); STORE(o)
#define SAVE32(i, OP) SAVE(32*i, OP); SAVE(32*i+16, OP)
#define SAVE64(i, OP) SAVE(64*i, OP); SAVE(64*i+16, OP); SAVE(64*i+32, OP); SAVE(64*i+48, OP)
#define MAP32(OP) ROWS(SAVE32, OP, 32, 32, 32); RET
#define MAP64(OP) ROWS(SAVE64, OP, 64, 64, 64); RET

// Lanes of ones or zeros are halved until eight fit in a vector, and then become a byte.
#define HALVE(o, OP) OP(o); OP(o+16); I16x8NarrowI32x4S
#define BITS32(i, OP) ADDRESS(R0); HALVE(32*i, OP); I16x8Bitmask; I32Store8 $i
#define BITS64(i, OP) ADDRESS(R0); HALVE(64*i, OP); HALVE(64*i+32, OP); I16x8NarrowI32x4S; I16x8Bitmask; I32Store8 $i
#define TEST32(OP) ROWS(BITS32, OP, 1, 32, 32); RET
#define TEST64(OP) ROWS(BITS64, OP, 1, 64, 64); RET

// HOLD keeps the first cells of b and c in V0 and V1, for when they are uniform.
#define HOLD(READ, SPLAT) ADDRESS(R2); READ $0; SPLAT; Set V0; ADDRESS(R3); READ $0; SPLAT; Set V1

// V0 has a byte of the bitmap a in each lane. V4 to V7 have the bit for each lane's row.
#define WEIGHTS(table) MOVD $table(SB), R9; LOAD(R9, 0); Set V4; LOAD(R9, 16); Set V5; LOAD(R9, 32); Set V6; LOAD(R9, 48); Set V7
#define CHOICES(i) ADDRESS(R1); I32Load8U $i; I32x4Splat; Set V0
#define BLEND(o, bits) ADDRESS(R0); B(o); C(o); Get V0; Get bits; V128And; Get bits; I32x4Eq; V128Bitselect; STORE(o)
#define BLEND32(i, _) CHOICES(i); BLEND(32*i, V4); BLEND(32*i+16, V5)
#define BLEND64(i, _) CHOICES(i); BLEND(64*i, V4); BLEND(64*i+16, V5); BLEND(64*i+32, V6); BLEND(64*i+48, V7)

TEXT ·copy32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(A)

#define NEG32(o) A(o); F32x4Neg
TEXT ·neg32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(NEG32)

#define ABS32(o) A(o); F32x4Abs
TEXT ·abs32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(ABS32)

#define FLOOR32(o) A(o); F32x4Floor
TEXT ·floor32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(FLOOR32)

#define SQRT32(o) A(o); F32x4Sqrt
TEXT ·sqrt32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(SQRT32)

#define ADD32(o) A(o); B(o); F32x4Add
TEXT ·add32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(ADD32)

#define SUB32(o) A(o); B(o); F32x4Sub
TEXT ·sub32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(SUB32)

#define MUL32(o) A(o); B(o); F32x4Mul
TEXT ·mul32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(MUL32)

#define DIV32(o) A(o); B(o); F32x4Div
TEXT ·div32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(DIV32)

#define MIN32(o) A(o); B(o); F32x4Min
TEXT ·min32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(MIN32)

#define MAX32(o) A(o); B(o); F32x4Max
TEXT ·max32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(MAX32)

#define MUL_ADD32(o) A(o); B(o); F32x4Mul; C(o); F32x4Add
TEXT ·mulAdd32(SB), NOSPLIT, $0-16
	BEGIN; MAP32(MUL_ADD32)

#define SCALE_ADD32(o) A(o); Get V0; F32x4Mul; C(o); F32x4Add
TEXT ·scaleAdd32(SB), NOSPLIT, $0-16
	BEGIN; HOLD(F32Load, F32x4Splat); MAP32(SCALE_ADD32)

#define LT32(o) A(o); B(o); F32x4Lt
TEXT ·lt32(SB), NOSPLIT, $0-16
	BEGIN; TEST32(LT32)

#define LE32(o) A(o); B(o); F32x4Le
TEXT ·le32(SB), NOSPLIT, $0-16
	BEGIN; TEST32(LE32)

#define EQ32(o) A(o); B(o); F32x4Eq
TEXT ·eq32(SB), NOSPLIT, $0-16
	BEGIN; TEST32(EQ32)

#define WITHIN32(o) A(o); Tee V2; Get V0; F32x4Ge; Get V2; Get V1; F32x4Le; V128And
TEXT ·within32(SB), NOSPLIT, $0-16
	BEGIN; HOLD(F32Load, F32x4Splat); TEST32(WITHIN32)

TEXT ·select32(SB), NOSPLIT, $0-16
	BEGIN; WEIGHTS(·rowBits32); ROWS(BLEND32, _, 32, 1, 32); RET

TEXT ·copy64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(A)

#define NEG64(o) A(o); F64x2Neg
TEXT ·neg64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(NEG64)

#define ABS64(o) A(o); F64x2Abs
TEXT ·abs64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(ABS64)

#define FLOOR64(o) A(o); F64x2Floor
TEXT ·floor64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(FLOOR64)

#define SQRT64(o) A(o); F64x2Sqrt
TEXT ·sqrt64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(SQRT64)

#define ADD64(o) A(o); B(o); F64x2Add
TEXT ·add64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(ADD64)

#define SUB64(o) A(o); B(o); F64x2Sub
TEXT ·sub64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(SUB64)

#define MUL64(o) A(o); B(o); F64x2Mul
TEXT ·mul64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(MUL64)

#define DIV64(o) A(o); B(o); F64x2Div
TEXT ·div64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(DIV64)

#define MIN64(o) A(o); B(o); F64x2Min
TEXT ·min64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(MIN64)

#define MAX64(o) A(o); B(o); F64x2Max
TEXT ·max64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(MAX64)

#define MUL_ADD64(o) A(o); B(o); F64x2Mul; C(o); F64x2Add
TEXT ·mulAdd64(SB), NOSPLIT, $0-16
	BEGIN; MAP64(MUL_ADD64)

#define SCALE_ADD64(o) A(o); Get V0; F64x2Mul; C(o); F64x2Add
TEXT ·scaleAdd64(SB), NOSPLIT, $0-16
	BEGIN; HOLD(F64Load, F64x2Splat); MAP64(SCALE_ADD64)

#define LT64(o) A(o); B(o); F64x2Lt
TEXT ·lt64(SB), NOSPLIT, $0-16
	BEGIN; TEST64(LT64)

#define LE64(o) A(o); B(o); F64x2Le
TEXT ·le64(SB), NOSPLIT, $0-16
	BEGIN; TEST64(LE64)

#define EQ64(o) A(o); B(o); F64x2Eq
TEXT ·eq64(SB), NOSPLIT, $0-16
	BEGIN; TEST64(EQ64)

#define WITHIN64(o) A(o); Tee V2; Get V0; F64x2Ge; Get V2; Get V1; F64x2Le; V128And
TEXT ·within64(SB), NOSPLIT, $0-16
	BEGIN; HOLD(F64Load, F64x2Splat); TEST64(WITHIN64)

TEXT ·select64(SB), NOSPLIT, $0-16
	BEGIN; WEIGHTS(·rowBits64); ROWS(BLEND64, _, 64, 1, 64); RET
