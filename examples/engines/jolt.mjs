// Jolt's CharacterVirtual, driven as in Jolt's samples: it rides on its ground, climbs stairs and keeps to the floor.
import initJolt from "jolt-physics";
import { fallen, passable, quaternion, serve, solidsOf } from "./protocol.mjs";

const Jolt = await initJolt();
const list = (vector) => [vector.GetX(), vector.GetY(), vector.GetZ()];

// One layer, in which everything collides.
const settings = new Jolt.JoltSettings();
settings.mMaxBodies = 200_000;
const pairs = new Jolt.ObjectLayerPairFilterTable(1);
const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
pairs.EnableCollision(0, 0);
layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
settings.mObjectLayerPairFilter = pairs;
settings.mBroadPhaseLayerInterface = layers;
settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
const jolt = new Jolt.JoltInterface(settings);
const system = jolt.GetPhysicsSystem();
const bodies = system.GetBodyInterface();
const ignored = new Jolt.IgnoreMultipleBodiesFilter();
const filters = [
  new Jolt.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), 0),
  new Jolt.DefaultObjectLayerFilter(pairs, 0),
  ignored,
  new Jolt.ShapeFilter(),
  jolt.GetTempAllocator(),
];
const walking = new Jolt.ExtendedUpdateSettings();

// WebAssembly collects no garbage, so these are filled anew for each call.
const [vec, rvec, quat, float3] = [new Jolt.Vec3(), new Jolt.RVec3(), new Jolt.Quat(), new Jolt.Float3(0, 0, 0)];
const triangle = new Jolt.IndexedTriangle();
const filled = (target, numbers) => (target.Set(...numbers), target);

function created(shapeSettings) {
  const shape = shapeSettings.Create().Get();
  shape.AddRef();
  Jolt.destroy(shapeSettings);
  return shape;
}

const shapes = {
  box: ({ size }) => new Jolt.BoxShapeSettings(filled(vec, size.map((side) => side / 2))),
  sphere: ({ radius }) => new Jolt.SphereShapeSettings(radius),
  capsule: ({ radius, height }) => new Jolt.CapsuleShapeSettings(height / 2 - radius, radius),
  hull({ points }) {
    const hull = new Jolt.ConvexHullShapeSettings();
    for (const point of points) hull.mPoints.push_back(filled(vec, point));
    return hull;
  },
  mesh({ vertices, faces }) {
    const mesh = new Jolt.MeshShapeSettings();
    for (const [x, y, z] of vertices) mesh.mTriangleVertices.push_back(Object.assign(float3, { x, y, z }));
    for (const face of faces) {
      face.forEach((vertex, corner) => triangle.set_mIdx(corner, vertex));
      mesh.mIndexedTriangles.push_back(triangle);
    }
    mesh.Sanitize();
    return mesh;
  },
};
let solids = {};
let oneWay, character, form;

function load(world) {
  for (const body of Object.values(solids)) {
    bodies.RemoveBody(body.GetID());
    bodies.DestroyBody(body.GetID());
  }
  solids = {};
  oneWay = solidsOf(world).filter(([, , solid]) => solid.one_way);
  for (const [kind, index, solid] of solidsOf(world)) {
    const shape = created(shapes[kind](solid));
    const motion = solid.velocity ? Jolt.EMotionType_Kinematic : Jolt.EMotionType_Static;
    const place = [filled(rvec, solid.center ?? [0, 0, 0]), filled(quat, quaternion(solid.axes))];
    const creation = new Jolt.BodyCreationSettings(shape, ...place, motion, 0);
    solids[kind + index] = bodies.CreateBody(creation);
    bodies.AddBody(solids[kind + index].GetID(), Jolt.EActivation_Activate);
    Jolt.destroy(creation);
    shape.Release();
  }
  system.OptimizeBroadPhase();
}

function spawn(body) {
  form = body;
  if (character) Jolt.destroy(character);
  const made = new Jolt.CharacterVirtualSettings();
  made.mShape = created(shapes[body.shape](body));
  made.mShape.Release();
  made.mMaxSlopeAngle = (body.max_slope * Math.PI) / 180;
  made.mShapeOffset = filled(vec, [0, -made.mCharacterPadding, 0]); // Jolt lifts the shape by its padding
  character = new Jolt.CharacterVirtual(made, filled(rvec, body.position), filled(quat, quaternion()), system);
  Jolt.destroy(made);
}

function step(frame) {
  for (const { kind, index, center, velocity } of frame.moved ?? []) {
    bodies.SetPosition(solids[kind + index].GetID(), filled(rvec, center), Jolt.EActivation_Activate);
    bodies.SetLinearVelocity(solids[kind + index].GetID(), filled(vec, velocity));
  }
  ignored.Clear();
  for (const [kind, index] of passable(oneWay, form, character.GetPosition().GetY(), frame.moved)) {
    ignored.IgnoreBody(solids[kind + index].GetID());
  }
  character.UpdateGroundVelocity();
  const isOnGround = () => character.GetGroundState() === Jolt.EGroundState_OnGround;
  const ground = isOnGround() ? list(character.GetGroundVelocity()) : [0, 0, 0];
  character.SetLinearVelocity(filled(vec, fallen(frame).map((speed, axis) => speed + ground[axis])));
  if (frame.gravity.some(Boolean)) character.ExtendedUpdate(frame.dt, filled(vec, frame.gravity), walking, ...filters);
  else character.Update(frame.dt, filled(vec, frame.gravity), ...filters);

  const active = character.GetActiveContacts();
  const touched = Array.from({ length: active.size() }, (_, i) => active.at(i)).filter((each) => each.mHadCollision);
  const contacts = touched.map((each) => ({ point: list(each.mPosition), normal: list(each.mContactNormal) }));
  return { position: list(character.GetPosition()), grounded: isOnGround(), contacts };
}

const hello = {
  name: "Jolt",
  bodies: ["capsule", "box", "sphere"],
  solids: ["box", "turned-box", "sphere", "hull", "mesh", "moving", "one-way"],
  allow: "skin=0.02,corner=0.05,step=0.4,snap=0.5", // its padding, its convex radius, and ExtendedUpdateSettings
  max_slope: 50,
};
serve(hello, { load, spawn, step });
