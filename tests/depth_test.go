package tests

import (
	"testing"

	"github.com/plinth-ecs/plinth/tests/browser"
)

const chainDepth = 100_000

// chainScript spawns a chain's entities, and lists for each way of building it the order in which they join their parents.
// A browser's stack would not hold a recursion this deep, and quadratic work would outlast the page's patience.
const chainScript = `
	const { component, createWorld, relation, t } = await import("plinth-ecs");
	const [n, way] = args;
	const Local = component("Local", { x: t.f32, y: t.f32 });
	const world = await createWorld();
	const bystander = world.spawn();
	const chain = world.spawnMany(n, Local({ x: 1 }));
	const topDown = Array.from({ length: n - 1 }, (_, i) => i + 1);
	const joins = {
		"top-down": topDown,
		"bottom-up": topDown.toReversed(),
		halves: topDown.toSorted((a, b) => (a & -a) - (b & -b)),
	}[way];
	const codeOf = (call) => {
		try { call(); } catch (error) { return error.code; }
	};`

type chainResult struct {
	Cycle                  string
	Ordered, Placed, Alive int
}

func eachChain(t *testing.T, script string, want chainResult) {
	t.Helper()
	for _, way := range []string{"top-down", "bottom-up", "halves"} {
		t.Run(way, func(t *testing.T) {
			if got := browser.Eval[chainResult](open(t, "/blank", nil), chainScript+script, chainDepth, way); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestADeepChainInTheTree(t *testing.T) {
	eachChain(t, `
		for (const i of joins) world.setParent(chain[i], chain[i - 1]);
		const Cycle = codeOf(() => world.setParent(chain[0], chain[n - 1]));
		const Ordered = world.depthOrder(chain.toReversed()).filter((e, i) => e === chain[i]).length;
		const Global = component("Global", { x: t.f32, y: t.f32 });
		world.propagate(Local, Global);
		world.set(chain[0], Local, { x: 2 });
		world.propagate(Local, Global);
		const Placed = chain.filter((e, i) => world.get(e, Global).x === i + 2).length;
		world.despawn(chain[0]);
		return { Cycle, Ordered, Placed, Alive: world.size };`,
		chainResult{Cycle: "cycle", Ordered: chainDepth, Placed: chainDepth, Alive: 1})
}

func TestADeepChainOfCascadingEdges(t *testing.T) {
	eachChain(t, `
		const Under = relation("Under", {}, { tree: true, cascade: true });
		for (const i of joins) world.relate(chain[i], Under, chain[i - 1]);
		const Cycle = codeOf(() => world.relate(chain[0], Under, chain[n - 1]));
		let Ordered = 0;
		for (let e = chain[0]; e && e === chain[Ordered]; [e] = world.sources(e, Under)) Ordered++;
		world.despawn(chain[0]);
		return { Cycle, Ordered, Alive: world.size };`,
		chainResult{Cycle: "cycle", Ordered: chainDepth, Alive: 1})
}
