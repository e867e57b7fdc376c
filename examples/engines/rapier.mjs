// Rapier's KinematicCharacterController in 3D. `--nudge 0.01` sets its normal nudge factor.
import { parseArgs } from "node:util";
import RAPIER from "@dimforge/rapier3d-compat";
import { fallen, passable, quaternion, serve, solidsOf } from "./protocol.mjs";

const OFFSET = 0.01; // as in Rapier's guide
const { nudge } = parseArgs({ options: { nudge: { type: "string" } } }).values;
const { ColliderDesc, RigidBodyDesc } = RAPIER;
const vector = ([x, y, z]) => ({ x, y, z });
const list = ({ x, y, z }) => [x, y, z];

const shapes = {
  box: ({ size }) => ColliderDesc.cuboid(size[0] / 2, size[1] / 2, size[2] / 2),
  sphere: ({ radius }) => ColliderDesc.ball(radius),
  capsule: ({ radius, height }) => ColliderDesc.capsule(height / 2 - radius, radius),
  hull: ({ points }) => ColliderDesc.convexHull(new Float32Array(points.flat())),
  mesh: ({ vertices, faces }) => ColliderDesc.trimesh(new Float32Array(vertices.flat()), new Uint32Array(faces.flat())),
};
let world, platforms, oneWay, controller, character, form;

function load(solids) {
  world?.free();
  [world, platforms, character] = [new RAPIER.World(vector([0, 0, 0])), {}, null];
  controller = world.createCharacterController(OFFSET);
  if (nudge) controller.setNormalNudgeFactor(Number(nudge));
  oneWay = solidsOf(solids).filter(([, , solid]) => solid.one_way);
  for (const [kind, index, solid] of solidsOf(solids)) {
    const [x, y, z, w] = quaternion(solid.axes);
    const motion = solid.velocity ? RigidBodyDesc.kinematicVelocityBased() : RigidBodyDesc.fixed();
    const body = world.createRigidBody(motion.setTranslation(...(solid.center ?? [0, 0, 0])).setRotation({ x, y, z, w }));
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
  const moved = list(controller.computedMovement());
  const position = list(character.translation()).map((place, axis) => place + moved[axis]);
  character.setNextKinematicTranslation(vector(position));
  world.step();

  const hits = Array.from({ length: controller.numComputedCollisions() }, (_, i) => controller.computedCollision(i));
  const contacts = hits.map((hit) => ({ point: list(hit.witness1), normal: list(hit.normal1) }));
  return { position: list(character.translation()), grounded: controller.computedGrounded(), contacts };
}

await RAPIER.init();
const bodies = ["capsule", "box", "sphere"];
const solids = ["box", "turned-box", "sphere", "hull", "mesh", "moving", "one-way"];
serve({ name: "Rapier", bodies, solids, allow: `skin=${OFFSET}`, max_slope: 45 }, { load, spawn, step });
