// Which part of the map is on the canvas, and how large. Sizes are in the canvas's own pixels.

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

class Camera {
  constructor(canvas, [columns, rows]) {
    Object.assign(this, { canvas, columns, rows, x: columns / 2, y: rows / 2 });
  }

  // A map too large to fit legibly is followed instead, unless all of it is asked for.
  frame(whole = false) {
    const { width, height } = this.canvas;
    const fitted = Math.floor(Math.min(width / this.columns, height / this.rows));
    this.zoomed &&= !whole;
    this.whole ||= whole;
    if (!this.zoomed) {
      const legible = fitted >= (this.whole ? 2 : 17 * devicePixelRatio);
      this.size = Math.round(legible ? Math.min(fitted, 64 * devicePixelRatio) : 26 * devicePixelRatio);
    }
    this.settle();
  }

  zoom(times, [x, y] = [this.canvas.width / 2, this.canvas.height / 2]) {
    const held = this.cellAt(x, y);
    this.wanted = clamp((this.zoomed ? this.wanted : this.size) * times, 6, 96 * devicePixelRatio);
    this.size = Math.round(this.wanted);
    this.zoomed = true;
    this.settle();
    const [left, top] = this.corner(...held);
    this.pan(x - left, y - top);
  }

  pan(across, down) {
    this.x -= across / this.size;
    this.y -= down / this.size;
    this.goal = null;
    this.settle();
  }

  // Glide to a cell, unless it is well inside the picture already.
  follow([x, y]) {
    const [across, down] = this.middle(x, y);
    const isOff = (at, length) => Math.abs(at - length / 2) > length / 3;
    if (isOff(across, this.canvas.width) || isOff(down, this.canvas.height)) {
      this.goal = [x + 0.5, y + 0.5];
    }
  }

  update(seconds) {
    if (!this.goal) return;
    const share = 1 - Math.exp(-7 * seconds);
    this.x += (this.goal[0] - this.x) * share;
    this.y += (this.goal[1] - this.y) * share;
    this.settle();
  }

  settle() {
    const within = (centre, cells, pixels) => {
      const half = pixels / 2 / this.size;
      return cells <= 2 * half ? cells / 2 : clamp(centre, half - 1, cells - half + 1);
    };
    this.x = within(this.x, this.columns, this.canvas.width);
    this.y = within(this.y, this.rows, this.canvas.height);
    this.left = Math.round(this.canvas.width / 2 - this.x * this.size);
    this.top = Math.round(this.canvas.height / 2 - this.y * this.size);
  }

  corner(x, y) {
    return [this.left + x * this.size, this.top + y * this.size];
  }

  middle(x, y) {
    return this.corner(x + 0.5, y + 0.5);
  }

  cellAt(x, y) {
    return [(x - this.left) / this.size, (y - this.top) / this.size];
  }

  // The cells to draw, in fours, so that a small pan paints nothing anew.
  shown() {
    const [left, top] = this.cellAt(0, 0).map((at) => Math.max(0, Math.floor(at / 4) * 4));
    const span = (pixels) => (Math.ceil(pixels / this.size / 4) + 1) * 4;
    const width = Math.min(span(this.canvas.width), this.columns - left);
    return { left, top, width, height: Math.min(span(this.canvas.height), this.rows - top) };
  }
}
