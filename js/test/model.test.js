import assert from "node:assert/strict";
import { test } from "node:test";
import { component, createWorld, read, t } from "plinth-ecs";
import { lists, seeded } from "./support.js";

const types = ["A", "B", "C"].map((name) => component(name, { n: t.f32, m: t.i32, text: t.string }));

/** The simplest thing that behaves as a column does. */
class Column {
  rows = [];
  removed = [];
  clock = 0;

  find = (e) => this.rows.find((row) => row.e === e);

  put(e, value) {
    if (!this.find(e)) this.rows.push({ e, enabled: true });
    this.write(e, { n: 0, m: 0, text: "", ...value });
  }

  write(e, value) {
    const row = this.find(e);
    row.value = { ...row.value, ...value };
    row.stamp = ++this.clock;
  }

  remove(e) {
    const at = this.rows.indexOf(this.find(e));
    if (at < 0) return false;
    this.rows[at] = this.rows.at(-1);
    this.rows.pop();
    this.removed.push({ e, stamp: ++this.clock });
    return true;
  }
}

function randomQuery(world, columns, random) {
  const order = [0, 1, 2];
  order.push(...order.splice(0, random.below(3)));
  const required = order.splice(0, 1 + random.below(3));
  let query = world.query(types[required[0]], ...required.slice(1).map((i) => read(types[i])));
  const tests = required.map((i) => (e) => columns[i].find(e));
  if (order.length > 0 && random.chance(30)) {
    query = query.exclude(types[order[0]]);
    tests.push((e) => !columns[order[0]].find(e));
  } else if (order.length > 0 && random.chance(20)) {
    query = query.any(...order.map((i) => types[i]));
    tests.push((e) => order.some((i) => columns[i].find(e)));
  }
  if (random.chance(25)) {
    query = query.whereEnabled();
    tests.push((e) => required.every((i) => columns[i].find(e).enabled));
  }
  if (random.chance(30)) {
    const most = random.below(100);
    query = query.where((...all) => all.at(-1).m.le(most));
    tests.push((e) => columns[required.at(-1)].find(e).value.m <= most);
  }
  const lead = columns[required[0]];
  const last = columns[required.at(-1)];
  const matches = lead.rows.map((row) => row.e).filter((e) => tests.every((passes) => passes(e)));
  return { query, lead, last, matches, required };
}

for (let seed = 0; seed < 6; seed++) {
  test(`entities, components and queries follow a model (seed ${seed})`, async () => {
    const world = await createWorld();
    const random = seeded(seed);
    const columns = types.map(() => new Column());
    const everSpawned = new Set();
    let alive = [];
    const marks = [];

    const value = () => ({ n: random.below(100), m: random.below(100), text: `é${random.below(9)}` });
    const born = (e, parts) => {
      assert.ok(e && !everSpawned.has(e));
      everSpawned.add(e);
      alive.push(e);
      for (const [i, given] of parts) columns[i].put(e, given);
    };
    const died = (e) => {
      for (const column of columns) column.remove(e);
      alive = alive.filter((other) => other !== e);
    };
    const someParts = () => [0, 1, 2].filter(() => random.chance(75)).map((i) => [i, value()]);
    const addM = ({ lead, last, matches }) => {
      for (const e of matches) lead.write(e, { n: lead.find(e).value.n + last.find(e).value.m });
    };

    const steps = [
      () => {
        const parts = someParts();
        born(world.spawn(...parts.map(([i, given]) => types[i](given))), parts);
      },
      () => {
        const parts = someParts();
        const count = random.below(alive.length > 400 ? 3 : 300);
        for (const e of world.spawnMany(count, ...parts.map(([i, given]) => types[i](given)))) born(e, parts);
      },
      (e) => {
        assert.equal(world.despawn(e), true);
        died(e);
      },
      () => {
        const gone = random.chance(50) ? alive.slice(-random.below(90) - 1) : alive.filter(() => random.chance(10));
        assert.equal(world.despawnMany(random.chance(50) ? gone : [...gone, 7, ...gone]), gone.length);
        gone.forEach(died);
      },
      (e, i) => {
        const given = random.chance(50) ? value() : { m: 3 };
        world.attach(e, types[i], given);
        columns[i].put(e, given);
      },
      (e, i) => assert.equal(world.detach(e, types[i]), columns[i].remove(e)),
      (e, i) => {
        if (!columns[i].find(e)) return;
        const { n, text } = value();
        if (random.chance(50)) world.field(types[i], "n").set(e, n);
        else world.set(e, types[i], { n });
        if (random.chance(50)) world.field(types[i], "text").set(e, text);
        else world.set(e, types[i], { text });
        columns[i].write(e, { n, text });
      },
      (e, i) => {
        if (!columns[i].find(e)) return;
        columns[i].find(e).enabled = random.chance(50);
        world.setEnabled(e, types[i], columns[i].find(e).enabled);
        columns[i].write(e, {});
      },
      (_e, _i, q) => {
        const seen = [];
        q.query.each((e, first, ...rest) => {
          seen.push(e);
          first.n += (rest.at(-1) ?? first).m;
        });
        lists(seen, q.matches);
        addM(q);
      },
      (_e, _i, q) => {
        const seen = [];
        q.query.batches((n, ...arrays) => {
          seen.push(...arrays.pop());
          for (let i = 0; i < n; i++) arrays[0].n[i] += arrays.at(-1).m[i];
        });
        lists(seen, q.matches);
        addM(q);
      },
      (_e, _i, q) => {
        q.query.kernel((...all) => {
          all[0].n = all[0].n.add(all.at(-1).m);
        })();
        addM(q);
      },
      (_e, _i, q) => {
        q.query.pack();
        for (const { rows, find } of q.required.map((i) => columns[i])) {
          q.matches.forEach((e, to) => {
            const from = rows.indexOf(find(e));
            [rows[to], rows[from]] = [rows[from], rows[to]];
          });
        }
      },
      (_e, i) => marks.push({ i, version: world.version(types[i]), clock: columns[i].clock }),
    ];

    for (let step = 0; step < 400; step++) {
      const q = randomQuery(world, columns, random);
      lists(q.query.entities(), q.matches);
      assert.equal(q.query.count(), q.matches.length);
      const total = q.matches.reduce((sum, e) => sum + q.lead.find(e).value.n, 0);
      assert.equal(
        q.query.sum((first) => first.n),
        total,
      );
      (alive.length > 0 ? random.pick(steps) : steps[1])(random.pick(alive), random.below(3), q);

      assert.equal(world.size, alive.length);
      const i = random.below(3);
      assert.deepEqual(
        [...world.query(types[i])],
        columns[i].rows.map((row) => [row.e, row.value]),
      );
      if (marks.length === 0) continue;
      const mark = random.pick(marks.slice(-4));
      const { rows, removed, find } = columns[mark.i];
      const changed = rows.filter((row) => row.stamp > mark.clock).map((row) => row.e);
      lists(world.changedSince(types[mark.i], mark.version), changed);
      const lost = new Set(removed.filter(({ e, stamp }) => stamp > mark.clock && !find(e)).map(({ e }) => e));
      lists(world.removedSince(types[mark.i], mark.version), new Float64Array(lost).sort());
    }
  });
}
