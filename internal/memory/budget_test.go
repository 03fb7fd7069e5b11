package memory_test

import (
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// refused checks for a limit error in WebAssembly, and for none elsewhere.
func refused(t *testing.T, what string, err error) {
	t.Helper()
	if (fault.CodeOf(err) == fault.Limit) != memory.Limited {
		t.Errorf("%s gave %v", what, err)
	}
}

func granted(t *testing.T, what string, err error) {
	t.Helper()
	if err != nil {
		t.Errorf("%s gave %v", what, err)
	}
}

func TestOnlyWebAssemblyHasALimit(t *testing.T) {
	refused(t, "admitting past the limit", memory.Admit(memory.Limit+1))
	refused(t, "borrowing far past it", memory.Borrow(3*memory.Limit))
	granted(t, "admitting a little", memory.Admit(1<<20))
	granted(t, "borrowing just past the limit", memory.Borrow(memory.Limit+1))
}

func TestPledgesHoldBackGrowthButNotSaving(t *testing.T) {
	none := memory.Pledged
	t.Cleanup(func() { memory.Pledged = none })
	memory.Pledged = func() int { return 2 * memory.Limit }
	refused(t, "admitting what was pledged", memory.Admit(memory.Limit/2))
	refused(t, "pledging it again", memory.Pledge(memory.Limit/2))
	granted(t, "admitting the rest", memory.Admit(memory.Limit/4))
	granted(t, "borrowing", memory.Borrow(memory.Limit))
}

func TestALoanEndsWhenItIsRepaid(t *testing.T) {
	repay := memory.Lend(memory.Limit)
	granted(t, "admitting a file and its world", memory.Admit(2*memory.Limit))
	repay()
	refused(t, "admitting past the limit", memory.Admit(memory.Limit+1))
}
