package fault_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
)

func TestInKeepsTheCode(t *testing.T) {
	err := fault.In("Door.opens", fault.New(fault.DeadEntity, "no entity ", fault.Int(7)))
	if err.Error() != "Door.opens: no entity 7" || fault.CodeOf(err) != fault.DeadEntity {
		t.Errorf("got %v with code %v", err, fault.CodeOf(err))
	}
	if fault.In("Door", nil) != nil || fault.CodeOf(nil) != 0 {
		t.Error("nil became an error")
	}
	if got := fault.CodeOf(errors.New("foreign")); got != fault.BadValue {
		t.Errorf("a foreign error has code %v", got)
	}
}

func TestSpelling(t *testing.T) {
	for _, c := range [][2]string{
		{fault.DeadEntity.String(), "dead-entity"},
		{fault.Load.String(), "load"},
		{fault.Number(1 << 40), "1099511627776"},
		{fault.Number(-0.5), "-0.5"},
		{fault.Number(1e300), "1e+300"},
		{fault.Number(math.NaN()), "NaN"},
		{fault.Quote("x"), `"x"`},
		{fault.Quote(strings.Repeat("€", 99)), `"` + strings.Repeat("€", 27) + `…"`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
