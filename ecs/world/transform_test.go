package world_test

import (
	"fmt"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func floats(w *world.World, name string, kind schema.Kind, names ...string) *world.Component {
	fields := make([]schema.Field, len(names))
	for i, name := range names {
		fields[i] = field(name, kind)
	}
	return define(w, name, fields...)
}

func pointOf(v world.Values, x, y string) complex128 { return complex(v[x].(float64), v[y].(float64)) }

func turnOf(v world.Values) complex128 {
	return cmplx.Rect(v["scale"].(float64), v["rotation"].(float64))
}

// walked gives a world transform as complex numbers, which suffice for an even scale.
func walked(w *world.World, local *world.Component, e world.Handle) (origin, turn complex128) {
	if e == 0 {
		return 0, 1
	}
	origin, turn = walked(w, local, w.ParentOf(e))
	if own := w.Get(e, local); own != nil {
		return origin + turn*pointOf(own, "x", "y"), turn * turnOf(own)
	}
	return origin, turn
}

func wantTransforms(t *testing.T, w *world.World, local, global *world.Component) {
	t.Helper()
	for _, e := range w.AppendEntities(nil) {
		v := w.Get(e, global)
		if (v != nil) != local.Has(e) {
			t.Fatalf("%.0f has the local transform %v and the world one %v", e, w.Get(e, local), v)
		}
		if v == nil {
			continue
		}
		origin, turn := walked(w, local, e)
		for _, miss := range []complex128{pointOf(v, "x", "y") - origin, pointOf(v, "a", "b") - turn, pointOf(v, "c", "d") - turn*1i, turnOf(v) - turn} {
			if cmplx.Abs(miss) > 1e-3 {
				t.Fatalf("%.0f is at %v, want %v turned by %v", e, v, origin, turn)
			}
		}
	}
}

// One entity changes in most frames, as in a drag, so plans are often used again, and often must not be.
func TestPropagateAgreesWithAFullWalk(t *testing.T) {
	for _, kind := range []schema.Kind{schema.F32, schema.F64} {
		w, random := world.New(), rand.New(rand.NewPCG(uint64(kind), 1))
		local := floats(w, "Local", kind, "x", "y", "rotation", "scale")
		global := floats(w, "Global", kind, "x", "y", "rotation", "scale", "a", "b", "c", "d")
		parent := must(w.Component(world.Parent))
		for range 3000 {
			all := w.AppendEntities(nil)
			all = slices.Concat(all, must(w.SpawnMany(nil, max(12-len(all), 0))))
			value := world.Values{"x": random.IntN(9), "y": 1, "rotation": random.IntN(3), "scale": 1 + random.Float64()/4}
			check(w.Attach(all[0], local, value))
			switch e, other := anyOf(random, all), anyOf(random, all); random.IntN(12) {
			case 0, 1, 2:
				if !isUnder(w, other, e) {
					check(w.SetParent(e, other, world.Last))
				}
			case 3, 4:
				check(w.Attach(e, local, value))
			case 5:
				must(w.Detach(e, anyOf(random, []*world.Component{local, global, parent})))
			case 6:
				w.Despawn(e)
			}
			if random.IntN(4) > 0 {
				check(w.Propagate(local, global))
				wantTransforms(t, w, local, global)
			}
		}
	}
}

func TestPropagateRecoversFromForgottenRemovals(t *testing.T) {
	w := world.New()
	local, global := floats(w, "Local", schema.F32, "x", "y"), floats(w, "Global", schema.F32, "x", "y")
	gone, child := must(w.Spawn(local.With(world.Values{"x": 5}))), must(w.Spawn(local.With(world.Values{"x": 1})))
	check(w.Propagate(local, global))
	w.Despawn(gone)
	for range 3 * world.KeptRemovals {
		w.Despawn(must(w.Spawn(local.With(nil))))
	}
	check(w.Propagate(local, global))
	check(w.SetParent(child, must(w.Spawn()), world.Last))
	check(w.Propagate(local, global))
	if x := w.Get(child, global)["x"]; x != 1.0 {
		t.Errorf("x is %v under a parent with no transform, want 1", x)
	}
}

func ExampleWorld_Propagate() {
	w := world.New()
	point := []schema.Field{{Name: "x", Type: schema.Of(schema.F32)}, {Name: "y", Type: schema.Of(schema.F32)}}
	local, _ := w.Component(schema.Definition{Name: "Local", Fields: point})
	placed, _ := w.Component(schema.Definition{Name: "Placed", Fields: point})
	room, _ := w.Spawn(local.With(world.Values{"x": 100}))
	lamp, _ := w.Spawn(local.With(world.Values{"x": 5, "y": 2}))

	fmt.Println(w.SetParent(lamp, room, world.Last), w.Propagate(local, placed))
	fmt.Println(w.Get(lamp, placed))
	w.Despawn(room)
	fmt.Println(w.IsAlive(lamp))
	// Output:
	// <nil> <nil>
	// map[x:105 y:2]
	// false
}
