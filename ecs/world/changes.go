package world

import (
	"slices"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// KeptRemovals is how many of its latest removals a column remembers, at least.
const KeptRemovals = 1 << 16

// removals logs who lost a component. Each call's handles are followed by its
// version, negated. When the newer half is full, the older half is forgotten.
type removals struct {
	older, newer []Handle
	forgotten    uint64 // the version of the latest removal that is no longer here
}

// full reports whether add has no room.
func (r *removals) full() bool { return len(r.newer)+2 > min(cap(r.newer), 2*KeptRemovals) }

func (r *removals) add(e Handle, version uint64) {
	n := len(r.newer)
	r.newer = r.newer[:n+2]
	r.newer[n], r.newer[n+1] = e, -Handle(int64(version))
}

func (r *removals) open() {
	if len(r.newer) >= 2*KeptRemovals {
		if n := len(r.older); n > 0 {
			r.forgotten = uint64(-r.older[n-1])
		}
		r.older, r.newer = r.newer, r.older[:0]
	}
}

func (r *removals) note(entities []Handle) {
	r.newer = append(memory.Reserve(r.newer, len(r.newer)+len(entities)+1), entities...)
}

func (r *removals) close(version uint64) { r.newer = append(r.newer, -Handle(version)) }

// after returns the end of a half that is later than version.
func after(half []Handle, version uint64) []Handle {
	start := len(half)
	for start > 0 && (half[start-1] > 0 || uint64(-half[start-1]) > version) {
		start--
	}
	return half[start:]
}

// Version returns a number that grows with every write and removal.
func (c *Column) Version() uint64 { return c.set.Version() }

// AppendChanged appends, in row order, the entities whose component was attached or written after version.
func (c *Column) AppendChanged(out []Handle, version uint64) []Handle {
	w := c.owner
	w.slots = c.set.AppendChanged(w.slots[:0], version)
	out = w.appendHandles(out, w.slots)
	w.slots = trimmed(w.slots)
	return out
}

// AppendRemoved appends, in order of handle, the entities that lost the
// component after version and do not have it now.
func (c *Column) AppendRemoved(out []Handle, version uint64) ([]Handle, error) {
	if version < c.removals.forgotten {
		return out, fault.New(fault.Limit, c.Stored().Name, ": version ", fault.Int(version),
			" is too old; removals are known since version ", fault.Int(c.removals.forgotten))
	}
	start := len(out)
	for _, half := range [...][]Handle{c.removals.older, c.removals.newer} {
		for _, e := range after(half, version) {
			if e > 0 && !c.Has(e) {
				out = append(out, e)
			}
		}
	}
	return distinct(out, start), nil
}

// sortHandles sorts by bits, which order as the handles do. One sort in the binary then serves every list.
func sortHandles(handles []Handle) { slices.Sort(raw.As[uint64](raw.Bytes(handles))) }

// trimmed returns scratch for keeping, unless that would let one large call hold memory for good.
func trimmed(scratch []uint32) []uint32 {
	if cap(scratch) > 1<<17 {
		return nil
	}
	return scratch
}
