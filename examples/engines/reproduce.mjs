// The faults that docs/engines.md lists, shown with the engines alone: no hitbench, and none of the movers here.
// A box is [left, bottom, right, top], and a body starts with its center at the origin unless it says otherwise.
import { createRequire } from "node:module";
import RAPIER2 from "@dimforge/rapier2d-compat";
import RAPIER3 from "@dimforge/rapier3d-compat";
import initJolt from "jolt-physics";

const [Jolt] = await Promise.all([initJolt(), RAPIER2.init(), RAPIER3.init()]);
const require = createRequire(createRequire(import.meta.url).resolve("phaser/package.json"));
const [World, Body, StaticBody] = ["World", "Body", "StaticBody"].map((name) => require(`./src/physics/arcade/${name}`));
const show = (what, ...numbers) => console.log(what, numbers.map((number) => +number.toFixed(3)).join(", "));

/** The move that the controller makes on each frame. */
function rapier(RAPIER, boxes, [x, y], { frames = 1, shape = RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5), nudge } = {}) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  for (const [left, bottom, right, top] of boxes) {
    const box = RAPIER.ColliderDesc.cuboid((right - left) / 2, (top - bottom) / 2, 4);
    world.createCollider(box.setTranslation((left + right) / 2, (bottom + top) / 2, 0));
  }
  const [collider, controller] = [world.createCollider(shape), world.createCharacterController(0.01)];
  if (nudge) controller.setNormalNudgeFactor(nudge);
  return Array.from({ length: frames }, () => {
    world.step();
    controller.computeColliderMovement(collider, { x, y, z: 0 });
    const [from, moved] = [collider.translation(), controller.computedMovement()];
    collider.setTranslation({ x: from.x + moved.x, y: from.y + moved.y, z: from.z + moved.z });
    return [moved.x, moved.y];
  });
}

for (const nudge of [undefined, 0.01]) {
  const name = nudge ? `, nudge ${nudge}` : "";
  const shape = RAPIER3.ColliderDesc.capsule(0.55, 0.3);
  const walk = rapier(RAPIER3, [[-2, -1.86, 30, -0.86]], [5 / 60, -0.005], { frames: 300, shape, nudge });
  show(`Rapier 3D${name}: stick. Of 300 frames, a capsule on one flat box stalls on`, walk.filter(([x]) => x < 0.04).length);
  const slide = rapier(RAPIER2, [[-1.52, -30, -0.52, 2]], [-0.05, -0.2], { frames: 120, nudge });
  show(`Rapier 2D${name}: stick. Of 120 frames, a box on a wall is stuck for`, slide.filter(([, y]) => y > -0.1).length);
}
const corner = [[0.828125, -1.625, 2.1875, 1.5], [-3.703125, -2.640625, 2.671875, -0.515625]];
show("Rapier 2D: gap. With a wall 0.33 ahead, a move of 0.69 along the floor gets", rapier(RAPIER2, corner, [0.6875, -0.125])[0][0]);
const block = [[-1.578125, 0.515625, -0.515625, 6.890625]];
show("Rapier 2D: sink. A move of -1.75, 3.5, which ends 0.33 inside a box, is", ...rapier(RAPIER2, block, [-1.75, 3.5])[0]);

/** Where a CharacterVirtual of 1 × 1 × 1 ends. A box may have an angle as its fifth number. */
function jolt(boxes, [x, y], { frames = 1, convexRadius = 0.05 } = {}) {
  const [settings, pairs] = [new Jolt.JoltSettings(), new Jolt.ObjectLayerPairFilterTable(1)];
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  const engine = new Jolt.JoltInterface(settings);
  for (const [left, bottom, right, top, angle = 0] of boxes) {
    const shape = new Jolt.BoxShape(new Jolt.Vec3((right - left) / 2, (top - bottom) / 2, 4), convexRadius);
    const center = new Jolt.RVec3((left + right) / 2, (bottom + top) / 2, 0);
    const turn = new Jolt.Quat(0, 0, Math.sin(angle / 2), Math.cos(angle / 2));
    const body = new Jolt.BodyCreationSettings(shape, center, turn, Jolt.EMotionType_Static, 0);
    engine.GetPhysicsSystem().GetBodyInterface().CreateAndAddBody(body, Jolt.EActivation_DontActivate);
  }
  const made = new Jolt.CharacterVirtualSettings();
  made.mShape = new Jolt.BoxShape(new Jolt.Vec3(0.5, 0.5, 0.5), convexRadius);
  const character = new Jolt.CharacterVirtual(made, new Jolt.RVec3(0, -0.02, 0), new Jolt.Quat(0, 0, 0, 1), engine.GetPhysicsSystem());
  const filters = [new Jolt.BroadPhaseLayerFilter(), new Jolt.ObjectLayerFilter(), new Jolt.BodyFilter(), new Jolt.ShapeFilter()];
  for (let frame = 0; frame < frames; frame++) {
    character.SetLinearVelocity(new Jolt.Vec3(x * 60, y * 60, 0));
    character.Update(1 / 60, new Jolt.Vec3(0, -30, 0), ...filters, engine.GetTempAllocator());
  }
  const end = [character.GetPosition().GetX(), character.GetPosition().GetY() + 0.02];
  [character, engine].forEach(Jolt.destroy);
  return end;
}

const slope = [[-5, -1.74, 5, -0.74, -Math.PI / 9]];
show("Jolt: creep. In two seconds on a slope of 20 degrees, it slides", jolt(slope, [0, -30 / 3600], { frames: 120 })[0]);
const tiles = [[-1.53125, 0.53125, -0.46875, 1.59375], [-0.46875, 0.53125, 0.59375, 1.59375]];
for (const convexRadius of [0.05, 0]) {
  show(`Jolt, convex radius ${convexRadius}: snag. Under two tiles, a move of -0.875, 0.19 is`, ...jolt(tiles, [-0.875, 0.1875], { convexRadius }));
}

/** A body of 16 × 16 after some frames. Here a box is Phaser's own [x, y, width, height], and the corner starts at 0. */
function phaser(boxes, [x, y], { frames = 1, gravity = 0, bounce = 0, forceX = false } = {}) {
  const world = new World({ sys: { scale: {} } }, { gravity: { y: gravity }, forceX });
  const added = (body, [left, top, width, height]) => (body.position.set(left, top), world.add(body.setSize(width, height)));
  const player = added(new Body(world), [0, 0, 16, 16]).setBounce(bounce, bounce).setVelocityY(y * 60);
  world.addCollider(player, boxes.map((box) => added(new StaticBody(world), box)));
  for (let frame = 0; frame < frames; frame++) {
    player.setVelocityX(x * 60);
    world.singleStep();
  }
  return player;
}

const wall = [64, 48, 32, 16, 0].map((y) => [16, y + 4, 16, 16]);
for (const forceX of [false, true]) {
  const pressed = phaser(wall, [1.3, 0], { frames: 30, gravity: 480, forceX });
  show(`Phaser${forceX ? ", forceX" : ""}: hover and snag. Pressed on tiles, with blocked.down ${pressed.blocked.down}, it falls`, pressed.y);
}
show("Phaser: tunnel. With a wall of 1 px just ahead, a move of 17 is", phaser([[16, -32, 1, 80]], [17, 0]).x);
show("Phaser: fling. With a thick wall just ahead, a move of 33 is", phaser([[16, -32, 49, 80]], [33, 0]).x);
show("Phaser: sink. With two tiles 0.75 ahead, a move of 5 is", phaser([[16.75, 12, 16, 16], [16.75, 28, 16, 16]], [5, 12]).x);
const cornered = phaser([[-17, 18, 17, 21]], [-1, 7]);
show("Phaser: stick. Toward a corner that is beside its way down, a move of -1, 7 is", cornered.x, cornered.y);
const ball = phaser([[-32, 24, 80, 16]], [0, 0], { frames: 600, gravity: 480, bounce: 0.5 });
show("Phaser: jitter. Ten seconds after a drop of 8 px with a bounce of 0.5, its speed upward is", -ball.velocity.y);
