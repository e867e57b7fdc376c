// Phaser's Arcade physics, with static bodies as the solids. Phaser has y down, and places a body by its corner.
import { createRequire } from "node:module";
import { serve } from "./protocol.mjs";

// The whole of Phaser wants a browser. Its physics does not.
const require = createRequire(createRequire(import.meta.url).resolve("phaser/package.json"));
const World = require("./src/physics/arcade/World.js");
const Body = require("./src/physics/arcade/Body.js");
const StaticBody = require("./src/physics/arcade/StaticBody.js");

let world, walls, player;

function added(body, center, [width, height]) {
  body.position.set(center[0] - width / 2, -center[1] - height / 2);
  return world.add(body.setSize(width, height));
}

function load({ box = [] }) {
  world = new World({ sys: { scale: {} } }, { fixedStep: false });
  walls = box.map(({ center, size, one_way }) => {
    const wall = added(new StaticBody(world), center, size);
    if (one_way) Object.assign(wall.checkCollision, { down: false, left: false, right: false });
    return wall;
  });
}

function spawn({ position, size, bounce }) {
  if (player) world.remove(player);
  player = added(new Body(world), position, size).setBounce(bounce, bounce);
}

function step({ dt, velocity, gravity }) {
  world.gravity.set(gravity[0], -gravity[1]);
  player.setVelocity(velocity[0], -velocity[1]);
  world.update(0, dt * 1000);
  world.collide(player, walls);
  world.postUpdate();
  return {
    position: [player.x + player.width / 2, -player.y - player.height / 2, 0],
    velocity: [player.velocity.x, -player.velocity.y, 0],
    grounded: player.blocked.down,
  };
}

serve({ name: "Phaser", bodies: ["box"], solids: ["box", "one-way"], flat: true, pixels: true }, { load, spawn, step });
