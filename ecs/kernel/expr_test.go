package kernel

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/schema"
)

func Example() {
	inputs := []Input{{Source: 0, Kind: schema.U8, Name: "Health.points"}}
	data, spans := [][]byte{{10, 95, 40}}, []Span{{Len: 3, Rows: []Rows{{Start: 0}}}}

	heal, err := Compile(Stores(Assign(0, Field(0).Add(Arg(0)).Min(Arg(1)))), inputs)
	if err != nil {
		panic(err)
	}
	if args := []float64{20, 100}; heal.Check(data, spans, args) == nil {
		heal.Run(data, spans, args)
	}
	fmt.Printf("%d\n", data[0])
	fmt.Println(heal.Check(data, spans, []float64{0.5, 100}))
	// Output:
	// [30 100 60]
	// Health.points is u8 and cannot hold the kernel's result 30.5
}

func TestEachMethodEncodesItsOperation(t *testing.T) {
	for op := OpNeg; op <= OpOr; op++ {
		name, count := Operations[op].Name, len(Operations[op].Operands)
		method := reflect.ValueOf(Arg(0)).MethodByName(strings.ToUpper(name[:1]) + name[1:])
		e, _ := reflect.TypeAssert[*Expr](method.Call([]reflect.Value{reflect.ValueOf(Arg(1)), reflect.ValueOf(Arg(2))}[:count-1])[0])
		arg := uint32(OpArg)
		want := slices.Concat([]uint32{arg, 0, arg, 1, arg, 2}[:2*count], []uint32{uint32(op), 0, 1, 2}[:1+count])
		if got := e.Code(); !slices.Equal(got, want) {
			t.Errorf("%s encodes as %v, want %v", name, got, want)
		}
	}
}
