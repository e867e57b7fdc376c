// Rapier's KinematicCharacterController in 2D. `--nudge 0.01` sets its normal nudge factor.
import { parseArgs } from "node:util";
import RAPIER from "@dimforge/rapier2d-compat";
import { fallen, passable, serve, solidsOf } from "./protocol.mjs";

const OFFSET = 0.01; // as in Rapier's guide
const { nudge } = parseArgs({ options: { nudge: { type: "string" } } }).values;
const { ColliderDesc, RigidBodyDesc } = RAPIER;
const vector = ([x, y]) => ({ x, y });
const list = ({ x, y }) => [x, y, 0];

const shapes = {
  box: ({ size }) => ColliderDesc.cuboid(size[0] / 2, size[1] / 2),
  sphere: ({ radius }) => ColliderDesc.ball(radius),
  capsule: ({ radius, height }) => ColliderDesc.capsule(height / 2 - radius, radius),
  hull: ({ points }) => ColliderDesc.convexHull(new Float32Array(points.flatMap(([x, y]) => [x, y]))),
  mesh({ vertices, faces }) {
    // A flat level's mesh is an outline with depth. The diagonals of its walls are the outline again.
    const isDiagonal = ([a, b]) => a[2] !== b[2] && (a[0] !== b[0] || a[1] !== b[1]);
    const edges = faces.flatMap(([a, b, c]) => [[a, b], [b, c], [c, a]]);
    const outline = edges.filter(([a, b]) => a < b && isDiagonal([vertices[a], vertices[b]]));
    return ColliderDesc.polyline(new Float32Array(vertices.flatMap(([x, y]) => [x, y])), new Uint32Array(outline.flat()));
  },
};
let world, platforms, oneWay, controller, character, form;

function load(solids) {
  world?.free();
  [world, platforms, character] = [new RAPIER.World(vector([0, 0])), {}, null];
  controller = world.createCharacterController(OFFSET);
  if (nudge) controller.setNormalNudgeFactor(Number(nudge));
  oneWay = solidsOf(solids).filter(([, , solid]) => solid.one_way);
  for (const [kind, index, solid] of solidsOf(solids)) {
    const angle = solid.axes ? Math.atan2(solid.axes[0][1], solid.axes[0][0]) : 0;
    const motion = solid.velocity ? RigidBodyDesc.kinematicVelocityBased() : RigidBodyDesc.fixed();
    const body = world.createRigidBody(motion.setTranslation(...(solid.center ?? [0, 0])).setRotation(angle));
    world.createCollider(shapes[kind](solid), body);
    platforms[kind + index] = body;
  }
}

function spawn(body) {
  form = body;
  if (character) world.removeRigidBody(character);
  character = world.createRigidBody(RigidBodyDesc.kinematicPositionBased().setTranslation(...body.position));
  world.createCollider(shapes[body.shape](body), character);
  controller.setMaxSlopeClimbAngle((body.max_slope * Math.PI) / 180);
  controller.setMinSlopeSlideAngle((body.max_slope * Math.PI) / 180);
  world.step(); // the controller sees only what a step has indexed
}

function step(frame) {
  world.timestep = frame.dt;
  for (const { kind, index, center, velocity } of frame.moved ?? []) {
    platforms[kind + index].setTranslation(vector(center), true);
    platforms[kind + index].setLinvel(vector(velocity), true);
  }
  const passed = passable(oneWay, form, character.translation().y, frame.moved);
  const ignored = passed.map(([kind, index]) => platforms[kind + index]);
  const isSolid = (collider) => !ignored.includes(collider.parent());
  const wanted = vector(fallen(frame).map((speed) => speed * frame.dt));
  controller.computeColliderMovement(character.collider(0), wanted, undefined, undefined, isSolid);
  const [from, moved] = [character.translation(), controller.computedMovement()];
  character.setNextKinematicTranslation({ x: from.x + moved.x, y: from.y + moved.y });
  world.step();

  const hits = Array.from({ length: controller.numComputedCollisions() }, (_, i) => controller.computedCollision(i));
  const contacts = hits.map((hit) => ({ point: list(hit.witness1), normal: list(hit.normal1) }));
  return { position: list(character.translation()), grounded: controller.computedGrounded(), contacts };
}

await RAPIER.init();
const bodies = ["box", "capsule", "sphere"];
const solids = ["box", "turned-box", "sphere", "hull", "mesh", "moving", "one-way"];
serve({ name: "Rapier 2D", bodies, solids, allow: `skin=${OFFSET}`, max_slope: 45, flat: true }, { load, spawn, step });
