// The ground as the light shows it. Python gives each cell's picture and level, and each level's colour.

const [UNSEEN, DIM] = [-1, 2];
const rgb = (color, alpha = 1) => `rgb(${color.join(" ")} / ${alpha})`;

function blank(canvas, width, height) {
  Object.assign(canvas, { width, height });
  return canvas.getContext("2d");
}

class Ground {
  constructor(fight, pictures) {
    this.colors = fight.colors;
    this.pictures = pictures;
    [this.unlit, this.shades, this.lit] = [0, 1, 2].map(() => document.createElement("canvas"));
    this.madeFrom = [];
  }

  draw(pen, camera, playback) {
    const cells = camera.shown();
    const sources = this.sources(playback);
    const place = [playback.view.id, cells, camera.size, playback.groundSince];
    if (this.isStale(0, place)) this.paint(playback, cells, camera.size);
    if (this.isStale(1, [place, playback.lightSince, playback.sky, sources])) {
      this.shade(playback, cells, clamp(Math.floor(camera.size / devicePixelRatio / 6), 1, 5), sources);
      this.shine(playback, cells, camera.size);
    }
    pen.drawImage(this.lit, ...camera.corner(cells.left, cells.top));
  }

  isStale(layer, inputs) {
    const before = this.madeFrom[layer];
    return before !== (this.madeFrom[layer] = JSON.stringify(inputs));
  }

  sources(playback) {
    const fixed = playback.lamps.map(([x, y, lamp]) => [x, y, playback.parts[lamp]]);
    const carried = playback.standing().map(({ x, y, body }) => [x, y, body.lamp]);
    return [...fixed, ...carried].flatMap(([x, y, lamp]) => (lamp?.hue ? [[x, y, lamp.reach, lamp.hue]] : []));
  }

  paint(playback, { left, top, width, height }, size) {
    const pen = blank(this.unlit, width * size, height * size);
    pen.imageSmoothingQuality = "high";
    pen.fillStyle = rgb(this.colors.rock);
    pen.fillRect(0, 0, width * size, height * size);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const image = this.pictures.get(playback.ground[(top + y) * playback.width + left + x][0]);
        if (image) pen.drawImage(image, x * size, y * size, size, size);
      }
    }
  }

  // What the ground is multiplied by, at `fine` samples across a cell.
  shade(playback, cells, fine, sources) {
    const [width, height] = [cells.width * fine, cells.height * fine];
    const palette = playback.parts[playback.sky.palette];
    const lamplight = this.lamplight(cells, fine, sources);
    const image = new ImageData(width, height);
    const shares = new Float32Array(palette.length);
    for (let y = 0, sample = 0; y < height; y++) {
      for (let x = 0; x < width; x++, sample++) {
        levelsAround(playback, cells.left + (x + 0.5) / fine, cells.top + (y + 0.5) / fine, shares);
        for (let channel = 0; channel < 3; channel++) {
          let shade = 0;
          for (let level = 0; level < palette.length; level++) {
            const row = palette[level];
            shade += shares[level] * (row[channel] + row[3] * lamplight[3 * sample + channel]);
          }
          image.data[4 * sample + channel] = shade / 1.5;
        }
        image.data[4 * sample + 3] = 255;
      }
    }
    blank(this.shades, width, height).putImageData(image, 0, 0);
  }

  // Light is palest at its source. Light whose source is out of sight is taken for fire.
  lamplight(cells, fine, sources) {
    const [width, height] = [cells.width * fine, cells.height * fine];
    const weights = new Float32Array(width * height).fill(1e-4);
    const farness = new Float32Array(width * height).fill(1);
    const hues = new Float32Array(3 * width * height).map((_, n) => 1e-4 * this.colors.fire[n % 3]);
    for (const [x, y, reach, hue] of sources) {
      const [i, j, radius] = [x + 0.5 - cells.left, y + 0.5 - cells.top, reach + 1.5].map((n) => n * fine);
      for (let row = Math.max(0, Math.floor(j - radius)); row < Math.min(height, j + radius); row++) {
        for (let column = Math.max(0, Math.floor(i - radius)); column < Math.min(width, i + radius); column++) {
          const distance = Math.sqrt((column + 0.5 - i) ** 2 + (row + 0.5 - j) ** 2);
          const [sample, weight] = [row * width + column, Math.max(0, 1 - distance / radius) ** 2];
          weights[sample] += weight;
          farness[sample] *= 1 - 0.9 * weight;
          for (let channel = 0; channel < 3; channel++) hues[3 * sample + channel] += weight * hue[channel];
        }
      }
    }
    const paling = [0.6, 0.42, 0.3];
    return hues.map((sum, n) => {
      const sample = Math.floor(n / 3);
      const [hue, nearness] = [sum / weights[sample], 1 - farness[sample]];
      return (hue + (255 - hue) * paling[n % 3] * nearness ** 2) * (0.62 + 0.95 * nearness);
    });
  }

  shine(playback, { left, top, width, height }, size) {
    const pen = blank(this.lit, width * size, height * size);
    pen.drawImage(this.unlit, 0, 0);
    // Nothing has a colour of its own in the dark.
    for (let y = 0; y < height; y++) {
      for (let x = 0, first = 0; x <= width; x++) {
        if (x < width && playback.levelAt(left + x, top + y) < DIM) continue;
        if (x > first) pen.rect(first * size, y * size, (x - first) * size, size);
        first = x + 1;
      }
    }
    pen.globalCompositeOperation = "saturation";
    pen.fill();
    pen.globalCompositeOperation = "multiply";
    pen.drawImage(this.shades, 0, 0, width * size, height * size);
    // Doubled and then half as much again, so that light can brighten as well as darken.
    pen.globalCompositeOperation = "lighter";
    pen.drawImage(this.lit, 0, 0);
    pen.globalAlpha = 0.5;
    pen.drawImage(this.lit, 0, 0);
  }
}

// How much of a point each level takes, from the unseen up. Walls and open ground do not mix.
function levelsAround({ width, height, light, ground }, x, y, shares) {
  const isWall = ground[Math.floor(y) * width + Math.floor(x)][1];
  const [left, top] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
  let total = 0;
  shares.fill(0);
  for (let j = top; j <= top + 1; j++) {
    for (let i = left; i <= left + 1; i++) {
      const cell = clamp(j, 0, height - 1) * width + clamp(i, 0, width - 1);
      if (ground[cell][1] !== isWall) continue;
      const weight = (1 - Math.abs(x - 0.5 - i)) * (1 - Math.abs(y - 0.5 - j));
      shares[light[cell] - UNSEEN] += weight;
      total += weight;
    }
  }
  // Each level is a shape with a narrow edge, laid over those beneath it.
  for (let n = shares.length - 1, atLeast = 0, above = 0; n >= 0; n--) {
    atLeast += shares[n] / total;
    const shape = clamp(1.4 * atLeast - 0.2, 0, 1);
    shares[n] = shape - above;
    above = shape;
  }
}
