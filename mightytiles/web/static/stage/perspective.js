// A flat table seen at a slant. A matrix is its nine numbers, row by row.

const times = (m, n) => m.map((_, at) => [0, 1, 2].reduce((sum, k) => sum + m[at - (at % 3) + k] * n[3 * k + (at % 3)], 0));
const applied = (m, [x, y]) => [0, 3, 6].map((row) => m[row] * x + m[row + 1] * y + m[row + 2]);

/**
 * The inverse, but for a factor, which makes no difference to a perspective.
 * @type {(matrix: number[]) => number[]}
 */
const adjugate = ([a, b, c, d, e, f, g, h, i]) => [e * i - f * h, c * h - b * i, b * f - c * e, f * g - d * i, a * i - c * g, c * d - a * f, d * h - e * g, b * g - a * h, a * e - b * d];

function basis([p, q, r, s]) {
  const columns = [p[0], q[0], r[0], p[1], q[1], r[1], 1, 1, 1];
  const [u, v, w] = applied(adjugate(columns), s);
  return times(columns, [u, 0, 0, 0, v, 0, 0, 0, w]);
}

/** What takes four points to four others. */
export function perspective(from, to) {
  const matrix = times(basis(to), adjugate(basis(from)));
  const [, , factor] = applied(matrix, from[0]);
  return matrix.map((number) => number / factor);
}

export function projected(matrix, point) {
  const [x, y, depth] = applied(matrix, point);
  return [x / depth, y / depth];
}

/** Whether the corners still go round one way, so that the grid isn't folded over. */
export const isConvex = (points) =>
  points.every(([x, y], n) => {
    const [[a, b], [c, d]] = [points[(n + 1) % 4], points[(n + 2) % 4]];
    return (a - x) * (d - b) - (b - y) * (c - a) > 0;
  });

export const asCss = ([a, b, c, d, e, f, g, h, i]) => `matrix3d(${[a, d, 0, g, b, e, 0, h, 0, 0, 1, 0, c, f, 0, i]})`;
