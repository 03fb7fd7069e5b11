package tests

import (
	"testing"

	"github.com/plinth-ecs/plinth/tests/browser"
)

// The module's memory grows many times on the way, which empties every view that the wrapper holds.
func TestManySpawnsKeepTheirValues(t *testing.T) {
	const n = 200_000
	type counts struct{ Size, Unique, Intact, Queried int }
	got := browser.Eval[counts](open(t, "/blank", nil), `
		const { component, createWorld, t } = await import("plinth-ecs");
		const Position = component("Position", { x: t.f32, y: t.f32 });
		const Label = component("Label", { text: t.string });
		const world = await createWorld();
		const x = world.field(Position, "x");
		const entities = Array.from({ length: args[0] }, (_, i) =>
			world.spawn(Position({ x: i, y: -i }), Label({ text: "entity " + i })));
		const intact = (e, i) =>
			x.get(e) === i && world.get(e, Position).y === -i && world.get(e, Label).text === "entity " + i;
		return {
			Size: world.size,
			Unique: new Set(entities).size,
			Intact: entities.filter(intact).length,
			Queried: world.query(Position, Label).count(),
		};`, n)
	if want := (counts{n, n, n, n}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
