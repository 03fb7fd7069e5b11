package scene

import (
	"math"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// comparison finds the patch between two images.
type comparison struct {
	*patch
	before, after *world.Image
	latest        edgeLists
}

func (p *patch) compare(before, after *world.Image) error {
	c := comparison{patch: p, before: before, after: after}
	for slot, tag := range before.Tags {
		if tag > 0 && !c.survives(uint32(slot)) {
			p.Despawned = append(p.Despawned, uint32(slot))
		}
	}
	for slot, tag := range after.Tags {
		if tag > 0 && !c.survives(uint32(slot)) {
			p.Spawned, p.Tags = append(p.Spawned, uint32(slot)), append(p.Tags, uint32(tag))
		}
	}
	c.compareTrees()
	unmatched := map[string]*world.TableImage{}
	for i := range before.Tables {
		unmatched[before.Tables[i].Definition.Name] = &before.Tables[i]
	}
	for i := range after.Tables {
		now := &after.Tables[i]
		was := unmatched[now.Definition.Name]
		if unmatched[now.Definition.Name] = nil; was == nil {
			was = withoutRows(now)
		}
		if !extends(now.Definition, was.Definition) {
			return fault.New(fault.BadValue, now.Definition.Name, " is not the same type in both worlds")
		}
		c.compareTables(was, now)
	}
	for i := range before.Tables {
		if was := &before.Tables[i]; unmatched[was.Definition.Name] != nil {
			c.compareTables(was, withoutRows(was))
		}
	}
	return nil
}

func withoutRows(t *world.TableImage) *world.TableImage {
	return &world.TableImage{Definition: t.Definition, Fields: make([][]byte, len(t.Fields))}
}

func extends(now, was *schema.Definition) bool {
	for _, field := range was.Fields {
		if at := now.Index(field.Name); at < 0 || !now.Fields[at].Type.Equal(field.Type) {
			return false
		}
	}
	return now.Class == was.Class && (now.Class != schema.Relation || now.Options == was.Options)
}

// survives reports whether a slot that has an entity in one image has the same in the other.
func (c *comparison) survives(slot uint32) bool {
	return int(slot) < min(len(c.before.Tags), len(c.after.Tags)) && c.before.Tags[slot] == c.after.Tags[slot]
}

// compareTrees moves as few entities as it can: those in the longest sequence that kept its order stay.
func (c *comparison) compareTrees() {
	if len(c.before.Siblings)+len(c.after.Siblings) == 0 {
		return
	}
	was, now, siblings := c.before.Parents(), c.after.Parents(), c.after.Siblings
	positions := make([]uint32, len(was))
	for i, slot := range c.before.Siblings {
		if positions[slot] = uint32(i + 1); c.survives(slot) && now[slot] == 0 {
			c.move(slot, 0, 0)
		}
	}
	// Both lists take the parents in the same order, so one search serves every family.
	earlier := make([]uint32, len(siblings))
	for i, slot := range siblings {
		if parent := now[slot]; c.survives(slot) && was[slot] == parent && (parent == world.AmongRoots || c.survives(parent-world.FirstParent)) {
			earlier[i] = positions[slot]
		}
	}
	for i, stays := range longestRise(earlier) {
		if slot := siblings[i]; !stays && i > 0 && now[siblings[i-1]] == now[slot] {
			c.move(slot, now[slot], world.FirstParent+siblings[i-1])
		} else if !stays {
			c.move(slot, now[slot], 0)
		}
	}
}

func (p *patch) move(slot, parent, previous uint32) {
	p.Moved, p.Parents, p.Previous = append(p.Moved, slot), append(p.Parents, parent), append(p.Previous, previous)
}

// longestRise marks a longest rising sequence among the numbers that are not zero.
func longestRise(numbers []uint32) []bool {
	// Positions count from one. ends[n] is where the sequence of n numbers with the lowest end ends.
	ends, previous := []uint32{0}, make([]uint32, len(numbers))
	for i, number := range numbers {
		if number == 0 {
			continue
		}
		lo, hi := 1, len(ends)
		for middle := hi - 1; lo < hi; middle = (lo + hi) / 2 {
			if numbers[ends[middle]-1] < number {
				lo = middle + 1
			} else {
				hi = middle
			}
		}
		if lo == len(ends) {
			ends = append(ends, 0)
		}
		previous[i], ends[lo] = ends[lo-1], uint32(i+1)
	}
	marked := make([]bool, len(numbers))
	for at := ends[len(ends)-1]; at != 0; at = previous[at-1] {
		marked[at-1] = true
	}
	return marked
}

// matchRows returns, for each row of now, the row of was that it can be kept as, plus one.
func (c *comparison) matchRows(was, now *world.TableImage) []uint32 {
	matches, displaced := make([]uint32, len(now.Owners)), map[uint64]uint64{}
	for row := range was.Owners {
		if pair := pairAt(was, row); row < len(matches) && pair == pairAt(now, row) {
			matches[row] = uint32(row + 1)
		} else {
			displaced[pair] = uint64(row + 1)
		}
	}
	for row := range matches {
		if from, to := now.Ends(row); !c.survives(from) || !c.survives(to) {
			matches[row] = 0
		} else if matches[row] == 0 {
			matches[row] = uint32(displaced[pairAt(now, row)])
		}
	}
	// An edge that a patch makes comes last, so those that follow it in a list are made again too.
	for row := range now.Targets {
		outgoing, incoming := c.latest.of(now, row, len(c.after.Tags))
		age := matches[row]
		if age <= max(*outgoing, *incoming) {
			matches[row], age = 0, math.MaxUint32
		}
		*outgoing, *incoming = age, age
	}
	c.latest.clear(now)
	return matches
}

func (c *comparison) compareTables(was, now *world.TableImage) {
	// The moves say who has Parent, and its value.
	if len(was.Owners)+len(now.Owners) == 0 || now.Definition.Name == world.Parent.Name {
		return
	}
	d, matches := now.Definition, c.matchRows(was, now)
	out := world.TableAmendment{TableImage: *withoutRows(now), Written: make([][]uint32, len(d.Fields))}
	earlier, later := make([]values, len(d.Fields)), make([]values, len(d.Fields))
	for f := range d.Fields {
		c.blanks = append(c.blanks, blankOf(d, f))
		earlier[f], later[f] = valuesOf(was, &d.Fields[f]), valuesOf(now, &d.Fields[f])
	}
	kept, wasOff, isOff := make([]bool, len(was.Owners)+1), switchedOff(was), switchedOff(now)
	differs := make([]bool, len(matches))
	for f := range later {
		later[f].markDiffering(differs, &earlier[f], matches)
	}
	for row, match := range matches {
		position, listed := uint32(len(out.Owners)), match == 0 || wasOff[match] != isOff[row+1]
		if kept[match] = true; !listed && !differs[row] {
			continue
		}
		for f := range later {
			if value := later[f].at(row); match == 0 || string(value) != string(earlier[f].at(int(match-1))) {
				out.Written[f], out.Fields[f] = append(out.Written[f], position), append(out.Fields[f], value...)
			}
		}
		if out.Owners = append(out.Owners, now.Owners[row]); len(now.Targets) > 0 {
			out.Targets = append(out.Targets, now.Targets[row])
		} else if isOff[row+1] {
			out.Disabled = append(out.Disabled, position)
		}
	}
	for row := range was.Owners {
		if from, to := was.Ends(row); !kept[row+1] && c.survives(from) && c.survives(to) {
			if out.RemovedOwners = append(out.RemovedOwners, from); len(was.Targets) > 0 {
				out.RemovedTargets = append(out.RemovedTargets, to)
			}
		}
	}
	if len(out.Owners)+len(out.RemovedOwners) > 0 {
		c.Tables = append(c.Tables, out)
	}
}

// switchedOff says whether each row is disabled, by its number plus one.
func switchedOff(t *world.TableImage) []bool {
	off := make([]bool, len(t.Owners)+1)
	for _, row := range t.Disabled {
		off[row+1] = true
	}
	return off
}

// values finds a field's value by row: by size, by starts, or else the same for every row.
type values struct {
	data   []byte
	size   int
	starts []uint32
}

// valuesOf gives every row the default if the table lacks the field.
func valuesOf(t *world.TableImage, field *schema.Field) values {
	f := t.Definition.Index(field.Name)
	if f < 0 {
		return values{data: raw.View(field.Default)}
	}
	v := values{data: t.Fields[f], size: field.Type.Size()}
	if v.size == 0 {
		v.starts = make([]uint32, len(t.Owners)+1)
		for row := range t.Owners {
			v.starts[row+1] = v.starts[row] + uint32(field.Type.Length(v.data[v.starts[row]:]))
		}
	}
	return v
}

// markDiffering marks the matched rows whose value was another. It passes over equal stretches in one comparison.
func (v *values) markDiffering(differs []bool, earlier *values, matches []uint32) {
	const stretch = 64
	for from := 0; from < len(matches); from += stretch {
		some := matches[from:min(from+stretch, len(matches))]
		if some[0] != 0 && earlier.size+len(earlier.starts) > 0 && raw.Run(some) == len(some) &&
			raw.Equal(v.span(from, len(some)), earlier.span(int(some[0]-1), len(some))) {
			continue
		}
		for i, match := range some {
			if match != 0 && !raw.Equal(v.at(from+i), earlier.at(int(match-1))) {
				differs[from+i] = true
			}
		}
	}
}

// span returns the values of n rows, end to end.
func (v *values) span(row, n int) []byte {
	if v.size > 0 {
		return v.data[row*v.size:][:n*v.size]
	}
	return v.data[v.starts[row]:v.starts[row+n]]
}

func (v *values) at(row int) []byte {
	switch {
	case v.size > 0:
		return v.data[row*v.size:][:v.size]
	case v.starts != nil:
		return v.data[v.starts[row]:v.starts[row+1]]
	}
	return v.data
}
