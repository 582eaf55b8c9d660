// The whole board, layer by layer.

class Board {
  constructor(canvas, fight, pictures) {
    this.pen = canvas.getContext("2d", { alpha: false });
    this.camera = new Camera(canvas, fight.views[0].size);
    this.ground = new Ground(fight, pictures);
    this.pictures = pictures;
    this.effects = [];
    this.clock = 0;
  }

  start(effects) {
    for (const effect of effects) {
      const isBeneath = (other) => other.kind === "Caption" && `${other.at}` === `${effect.at}`;
      if (effect.kind === "Caption") this.effects.filter(isBeneath).forEach((other) => other.row++);
      this.effects.push({ ...effect });
    }
  }

  update(seconds, speed) {
    this.clock += seconds;
    this.camera.update(seconds);
    // Words and numbers stay readable at any speed.
    for (const effect of this.effects) effect.age += seconds * (effect.words ? Math.min(speed, 2) : speed);
    this.effects = this.effects.filter((effect) => effect.age < effect.seconds);
  }

  draw(playback, chosen) {
    const { pen, camera } = this;
    pen.imageSmoothingQuality = "high";
    pen.fillStyle = NIGHT;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    this.ground.draw(pen, camera, playback);
    playback.goals.zones.forEach((zone) => this.drawZone(zone));
    for (const [x, y, lamp] of playback.lamps) {
      this.drawLamp(playback.parts[lamp], x, y, 1, playback.levelAt(x, y) !== UNSEEN);
    }
    const figures = playback.standing();
    figures.forEach((figure) => this.drawFigure(figure, playback, figure.id === chosen));
    for (const [x, y, picture] of playback.markers) {
      const shared = [...figures.map((one) => [one.x, one.y]), ...playback.lamps].some(([i, j]) => i === x && j === y);
      this.stamp(picture, ...(shared ? [x + 0.62, y + 0.42, 0.5] : [x + 1 / 6, y + 1 / 6, 2 / 3]));
    }
    for (const effect of this.effects) {
      if (effect.age >= 0) EFFECTS[effect.kind]?.(pen, camera, effect, effect.age / effect.seconds);
    }
  }

  // Places and sizes are in cells.
  stamp(picture, x, y, width, height = width) {
    const [image, { size }] = [this.pictures.get(picture), this.camera];
    if (image) this.pen.drawImage(image, ...this.camera.corner(x, y), width * size, height * size);
  }

  fill(color, x, y, width, height) {
    const { pen, camera } = this;
    pen.fillStyle = color;
    pen.fillRect(...camera.corner(x, y), width * camera.size, height * camera.size);
  }

  drawZone({ name, color, corners: [[left, top], [right, bottom]] }) {
    const { pen, camera } = this;
    const [width, height] = [right - left + 1, bottom - top + 1];
    pen.beginPath();
    pen.rect(...camera.corner(left, top), width * camera.size, height * camera.size);
    pen.setLineDash([camera.size / 4]);
    stroke(pen, NIGHT, 4);
    stroke(pen, rgb(color), 2);
    pen.setLineDash([]);
    const [x, y] = camera.corner(left + width / 2, top);
    if (x > 0 && x < pen.canvas.width && y > 0) write(pen, name, [x, y - 10 * devicePixelRatio], rgb(color), 13);
  }

  drawLamp(lamp, x, y, size, isSeen) {
    if (lamp.halo && isSeen) {
      const flicker = Math.sin(2.3 * this.clock + x) + 0.6 * Math.sin(7.1 * this.clock + 2 * y);
      const flame = this.camera.corner(x + size / 2, y + size / 3);
      glow(this.pen, flame, size * this.camera.size, lamp.halo, 0.37 + 0.04 * flicker);
    }
    this.stamp(isSeen ? lamp.seen : lamp.remembered, x, y, size);
  }

  drawFigure(figure, playback, isChosen) {
    const { pen, camera } = this;
    const { body } = figure;
    const motion = this.effects.findLast((effect) => effect.figure === figure.id);
    const [across, down] = motion ? MOTIONS[motion.kind](motion.toward, motion.age / motion.seconds) : [0, 0];
    const [x, y] = [figure.x + across, figure.y + down];
    // A figure this small would be lost on the map.
    if (camera.size < 8 * devicePixelRatio && body.standing) dot(pen, camera.middle(x, y), 4 * devicePixelRatio, rgb(body.color));
    if (isChosen) {
      pen.beginPath();
      pen.rect(...camera.corner(x, y), camera.size, camera.size);
      stroke(pen, PALE, 1);
    }
    this.stamp(body.sprites[playback.levelAt(figure.x, figure.y) - UNSEEN], x - 1 / 16, y - 3 / 16, 9 / 8, 5 / 4);
    if (body.ghost) {
      write(pen, "?", camera.corner(x + 7 / 8, y + 1 / 8), PALE, 14);
    } else if (body.standing) {
      this.fill(NIGHT, x + 0.1, y + 0.92, 0.8, 0.14);
      this.fill(rgb(body.color), x + 1 / 8, y + 0.945, 0.75 * shareOf(figure), 0.09);
      body.badges.forEach((badge, place) => this.stamp(badge, x - 0.1, y - 0.1 + place * 0.35, 3 / 8));
    }
    if (body.lamp) this.drawLamp(body.lamp, x + 0.6, y + 1 / 30, 0.6, true);
    if (figure.id === playback.active) {
      const lift = 0.35 + 0.05 * Math.sin(4 * this.clock);
      write(pen, "▼", camera.corner(x + 0.5, y - lift), PALE, clamp(camera.size / devicePixelRatio / 3, 9, 18));
    }
  }
}

const shareOf = ({ health, body }) => clamp(health / Math.max(1, body.most), 0, 1);
