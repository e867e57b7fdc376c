// What the Node movers share: hitbench's protocol 2, one JSON object to a line. See docs/programs.md.
import { createInterface } from "node:readline";

/** `load(world)` builds the solids, `spawn(body)` replaces the character, and `step(frame)` gives the answer. */
export async function serve(hello, { load, spawn, step }) {
  for await (const line of createInterface({ input: process.stdin })) {
    const asked = JSON.parse(line);
    let answer = {};
    if (asked.hello) answer = { protocol: 2, keeps_world: true, ...hello };
    else if (solidsOf(asked.world ?? {}).some(([kind, , { one_way, axes }]) => one_way && (kind !== "box" || axes))) {
      answer = { unsupported: "only an upright box may be one-way" };
    } else if (asked.body) {
      if (asked.world) load(asked.world);
      spawn(asked.body);
    } else answer = step(asked);
    console.log(JSON.stringify({ id: asked.id, ...answer }));
  }
}

/** Every solid of a world, as [kind, index, solid]. */
export function solidsOf(world) {
  return Object.entries(world).flatMap(([kind, solids]) => solids.map((solid, index) => [kind, index, solid]));
}

/** The velocity once gravity has been added. */
export function fallen({ velocity, gravity, dt }) {
  return velocity.map((speed, axis) => speed + gravity[axis] * dt);
}

/** For an engine with no one-way solids of its own: those, as [kind, index, solid], that a body at `y` is not above. */
export function passable(oneWay, body, y, moved = []) {
  const height = body.height ?? body.size?.[1] ?? 2 * body.radius;
  return oneWay.filter(([kind, index, solid]) => {
    const { center } = moved.find((each) => each.kind === kind && each.index === index) ?? solid;
    return y - height / 2 < center[1] + solid.size[1] / 2 - height / 200;
  });
}

/** The [x, y, z, w] that turns the world's axes into a box's. */
export function quaternion([a, b, c] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]) {
  // Each row is the quaternion times four times one of its parts. The longest has the most digits.
  const rows = [
    [1 + a[0] - b[1] - c[2], a[1] + b[0], a[2] + c[0], b[2] - c[1]],
    [a[1] + b[0], 1 - a[0] + b[1] - c[2], b[2] + c[1], c[0] - a[2]],
    [a[2] + c[0], b[2] + c[1], 1 - a[0] - b[1] + c[2], a[1] - b[0]],
    [b[2] - c[1], c[0] - a[2], a[1] - b[0], 1 + a[0] + b[1] + c[2]],
  ];
  const [row] = rows.sort((p, q) => Math.hypot(...q) - Math.hypot(...p));
  return row.map((part) => part / Math.hypot(...row));
}
