package tests

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/tests/browser"
)

// tiledWorker imports the map that it is sent, asking the server for its tileset, and answers with part of the export.
const tiledWorker = `
import { createWorld } from "plinth-ecs";
import { exportTiled, importTiled, Tileset } from "plinth-ecs/tiled";

onmessage = async ({ data }) => {
	try {
		const world = await createWorld({ wasm: "/plinth/plinth.wasm" });
		await importTiled(world, data, { readFile: async (path) => (await fetch(path)).text() });
		const [tileset] = world.query(Tileset).entities();
		postMessage({ Image: world.get(tileset, Tileset).image, Gids: exportTiled(world).layers.flatMap((layer) => layer.data) });
	} catch (error) {
		postMessage({ Error: error.stack });
	}
};`

const packedMap = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
	<tileset firstgid="1" source="sets/a.tsx"/>
	<layer><data encoding="csv">1</data></layer>
	<layer><data encoding="base64" compression="zlib">eJxjYmBgAAAADAAD</data></layer>
	<layer><data encoding="base64" compression="zstd">KLUv/SAEIQAAAwAAgA==</data></layer>
</map>`

func TestTiledInWorker(t *testing.T) {
	// A worker has no import map, so an app bundles it.
	bundler := exec.CommandContext(t.Context(), "node_modules/.bin/esbuild",
		"--bundle", "--format=esm", "--tsconfig-raw={}")
	bundler.Dir, bundler.Stdin = "..", strings.NewReader(tiledWorker)
	bundle, err := bundler.Output()
	if err != nil {
		t.Fatalf("bundling the worker: %v", err)
	}
	page := open(t, "/blank", routes{
		"/worker.js":  respond("text/javascript", string(bundle)),
		"/map.tmx":    respond("text/xml", packedMap),
		"/sets/a.tsx": respond("text/xml", `<tileset tilewidth="8" tileheight="8"><image source="a.png"/></tileset>`),
	})
	got := browser.Eval[struct {
		Image, Error string
		Gids         []uint32
	}](page, `
		const text = await (await fetch("/map.tmx")).text();
		const worker = new Worker("/worker.js", { type: "module" });
		worker.postMessage(text);
		return new Promise((resolve) => {
			worker.onmessage = ({ data }) => resolve(data);
			worker.onerror = ({ message }) => resolve({ Error: message });
		});`)
	if got.Image != "sets/a.png" || !slices.Equal(got.Gids, []uint32{1, 2, 0x80000003}) {
		t.Errorf("got %+v", got)
	}
}
