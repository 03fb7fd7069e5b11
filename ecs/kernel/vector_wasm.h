// The frame that the vector loops share.
//
// R0 to R3 point at the current rows of d, a, b and c. R4 to R6 hold the wraps of
// a, b and c, so a uniform operand never advances. R7 counts the rows left.

#define ADDRESS(r) Get r; I32WrapI64
#define LOAD(r, offset) ADDRESS(r); V128Load $(offset)
// The assembler takes a lone operand of V128Store for a source, and drops it.
#define STORE(offset) V128Store $0, $(offset)
#define ADD(r, n) Get r; I64Const $(n); I64Add; Set r
#define STEP(r, wrap, n) Get r; Get wrap; I64Const $(n); I64And; I64Add; Set r

#define FIELD(offset) ADDRESS(R8); I64Load $(offset)
#define OPERAND(name, r, wrap) \
	FIELD(name); Tee r; I32WrapI64; I64Load $register_wrap; Set wrap; \
	ADDRESS(r); I64Load $register_at; Set r

// BEGIN reads the arguments of a vectorLoop.
#define BEGIN \
	MOVD in+0(FP), R8; \
	MOVD n+8(FP), R7; \
	OPERAND(instruction_d, R0, R4); \
	OPERAND(instruction_a, R1, R4); \
	OPERAND(instruction_b, R2, R5); \
	OPERAND(instruction_c, R3, R6)

// WHILE repeats BODY while there are enough rows for it. The last arguments
// are the bytes that eight rows take in d, in a, and in b and c.
#define WHILE(eights, BODY, UNIT, OP, d, a, bc) \
	ADDRESS(R7); I32Const $(8*eights); I32GeU; \
	If; Loop; \
		BODY(UNIT, OP); \
		ADD(R0, eights*d); STEP(R1, R4, eights*a); STEP(R2, R5, eights*bc); STEP(R3, R6, eights*bc); \
		ADD(R7, -8*eights); \
		ADDRESS(R7); I32Const $(8*eights); I32GeU; BrIf $0; \
	End; End

#define ONCE(UNIT, OP) UNIT(0, OP)
#define FOUR_TIMES(UNIT, OP) UNIT(0, OP); UNIT(1, OP); UNIT(2, OP); UNIT(3, OP)

// ROWS runs UNIT(i, OP), which handles the i-th eight rows from the pointers on, over all rows.
#define ROWS(UNIT, OP, d, a, bc) \
	WHILE(4, FOUR_TIMES, UNIT, OP, d, a, bc); \
	WHILE(1, ONCE, UNIT, OP, d, a, bc)

// BEGIN_TRANSIT reads a transit. Its packed cells take the places of d and b, and
// its rows that of a. R9 and R10 are the columns.
#define BEGIN_TRANSIT \
	MOVD t+0(FP), R8; \
	MOVD n+8(FP), R7; \
	FIELD(transit_packed); Set R0; FIELD(transit_packed+8); Set R2; \
	FIELD(transit_columns); Set R9; FIELD(transit_columns+8); Set R10; \
	FIELD(transit_rows); Set R1; \
	I64Const $-1; Tee R4; Set R5
