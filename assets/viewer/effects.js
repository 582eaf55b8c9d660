// Short-lived pictures of what has just happened. Python says which, where and for how long.

const [NIGHT, PALE] = ["rgb(9 11 19)", "rgb(226 222 212)"];
const between = ([x, y], [i, j], share) => [x + (i - x) * share, y + (j - y) * share];

function glow(pen, [x, y], radius, color, strength) {
  const halo = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const far of [0, 0.25, 0.5, 0.75, 1]) halo.addColorStop(far, rgb(color, strength * (1 - far) ** 2));
  pen.globalCompositeOperation = "lighter";
  pen.fillStyle = halo;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  pen.globalCompositeOperation = "source-over";
}

function dot(pen, [x, y], radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function stroke(pen, color, width) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width * devicePixelRatio });
  pen.stroke();
}

function write(pen, words, [x, y], color, size) {
  pen.font = `600 ${size * devicePixelRatio}px "Source Sans Pro", system-ui, sans-serif`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(pen, { strokeStyle: NIGHT, lineWidth: 4 * devicePixelRatio, fillStyle: color });
  const half = Math.min(pen.measureText(words).width, pen.canvas.width) / 2;
  const place = [clamp(x, half, pen.canvas.width - half), Math.max(y, size * devicePixelRatio * 0.6)];
  pen.strokeText(words, ...place, 2 * half);
  pen.fillText(words, ...place, 2 * half);
}

// How far each has shifted its figure, in cells.
const MOTIONS = {
  Slide: ([x, y], gone) => [x * (1 - gone), y * (1 - gone) - 0.1 * Math.sin(Math.PI * gone)],
  Lunge: (toward, gone) => between([0, 0], toward, 0.45 * Math.sin(Math.PI * gone ** 2)),
  Shudder: (toward, gone) => between([0, 0], toward, 0.12 * Math.sin(16 * gone) * (1 - gone)),
};

const EFFECTS = {
  Slash(pen, camera, { start, end, color }, gone) {
    const facing = Math.atan2(end[1] - start[1], end[0] - start[0]);
    const [x, y] = camera.middle(...end);
    const [length, turn] = [camera.size * 0.8, facing + 1.9 * gone - 0.2];
    pen.beginPath();
    pen.arc(x - 0.8 * length * Math.cos(facing), y - 0.8 * length * Math.sin(facing), length, turn - 1.5, turn);
    stroke(pen, rgb(color), 4);
    stroke(pen, PALE, 1);
  },

  Arrow(pen, camera, { start, end, color }, gone) {
    const head = camera.middle(...between(start, end, gone));
    const tail = gone - 0.7 / Math.hypot(end[0] - start[0], end[1] - start[1]);
    pen.beginPath();
    pen.moveTo(...head);
    pen.lineTo(...camera.middle(...between(start, end, tail)));
    stroke(pen, NIGHT, 4);
    stroke(pen, rgb(color), 2);
    dot(pen, head, camera.size / 14, PALE);
  },

  Bolt(pen, camera, { start, end, color }, gone) {
    const length = Math.hypot(end[0] - start[0], end[1] - start[1]);
    const behind = (n) => camera.middle(...between(start, end, Math.max(0, gone - (0.2 * n) / length)));
    for (let n = 0; n < 7; n++) glow(pen, behind(n), (camera.size * (8 - n)) / 16, color, 1 - n / 9);
    glow(pen, behind(0), camera.size * 1.5, color, 0.4);
    dot(pen, behind(0), camera.size / 10 + 1, "white");
  },

  Blast(pen, camera, { cells, color }, gone) {
    for (const [x, y, far] of cells) {
      const burnt = (gone - 0.45 * far) / 0.55;
      if (burnt <= 0 || burnt >= 1) continue;
      glow(pen, camera.middle(x, y), camera.size * 1.5, color, 0.55 * Math.sin(Math.PI * Math.sqrt(burnt)));
    }
  },

  Sparks(pen, camera, { at: [x, y], color, fall }, gone) {
    glow(pen, camera.middle(x, y), camera.size, color, 1 - gone);
    for (let n = 0; n < 10; n++) {
      const [flown, turn] = [(0.35 + (n % 3) * 0.2) * Math.sqrt(gone), 2.4 * n];
      const place = camera.middle(x + flown * Math.cos(turn), y + flown * Math.sin(turn) + fall * gone ** 2);
      dot(pen, place, 0.5 + (camera.size / 14) * (1 - gone), rgb(color));
    }
  },

  Caption(pen, camera, { at: [x, y], words, color, size, row }, gone) {
    const [across, down] = camera.corner(x + 0.5, y);
    if (across < 0 || across > pen.canvas.width || down < -camera.size) return;
    pen.globalAlpha = Math.min(1, 3 * (1 - gone));
    write(pen, words, [across, down - (22 * Math.sqrt(gone) + 19 * row) * devicePixelRatio], rgb(color), size);
    pen.globalAlpha = 1;
  },
};
