/** Turns a plot from the server into the options of ECharts. */

/** @import { Axis, Box, Ink, Layer, Plot, Point } from "../../../../../types/replies.js" */
/** @typedef {(at: number[]) => number[]} ToPixels */

import { roundStep } from "./ranges.js";
import { corners, extent, place, tickLabel } from "./scales.js";

const MARKERS = ["circle", "rect", "triangle", "diamond"];
const FONT_SIZE = 11;
const ruler = document.createElement("canvas").getContext("2d");

/** @param {string} name */
function themed(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** @param {Ink} ink */
export function color(ink) {
  return (ink.role && themed(ink.role)) || ink.color;
}

/** @param {string} text */
function textWidth(text) {
  if (!ruler) {
    return text.length * FONT_SIZE;
  }
  ruler.font = `${FONT_SIZE}px sans-serif`;
  return ruler.measureText(text).width;
}

/**
 * The height in pixels that suits a plot.
 * @param {Plot} plot
 * @param {number} width
 */
export function heightFor(plot, width) {
  const rows = plot.y.names.length;
  const usual = Math.max(150, Math.min(width * 0.3, 230));
  if (rows === 0) {
    return usual + 56;
  }
  return plot.x.names.length === 0
    ? Math.min(900, rows * Math.max(24, 13 * plot.legend.length + 8)) + 56
    : Math.min(rows * 44, Math.max(usual * 1.5, rows <= 30 ? rows * 16 : 0)) + 56;
}

/**
 * @param {Plot} plot
 * @param {Layer[]} layers those of the plot that are not hidden
 * @param {number} width
 */
export function chartOptions(plot, layers, width) {
  const texts = layers.filter((layer) => "text" in layer);
  const ends = texts.filter((layer) => layer.type === "end_text").map((layer) => textWidth(layer.text) + 10);
  const height = heightFor(plot, width);
  return {
    animation: false,
    textStyle: { fontFamily: "sans-serif" },
    grid: { left: plot.y.label ? 26 : 6, right: Math.max(20, ...ends), top: 12, bottom: 24, containLabel: true },
    xAxis: { ...axisOptions(plot.x, false, width - 80, width / 4), splitLine: rules(plot.y, plot.x) },
    yAxis: {
      ...axisOptions(plot.y, true, height - 56, width / 3),
      splitLine: rules(null, plot.y),
    },
    graphic: [
      caption(plot.x.label, { left: "center", bottom: 2 }),
      caption(plot.y.label, { left: 2, top: "middle", rotation: Math.PI / 2 }),
    ],
    dataZoom: [{ type: "inside", filterMode: "none", zoomOnMouseWheel: "ctrl", preventDefaultMouseMove: false }],
    series: [...layers.filter((layer) => !("text" in layer)).map((layer) => series(plot, layer)), custom(plot, texts)],
  };
}

/**
 * @param {string} text
 * @param {Record<string, string | number>} position
 */
function caption(text, position) {
  return { type: "text", silent: true, ...position, style: { text, fill: themed("ink"), fontSize: 12 } };
}

/**
 * Lines run from an axis of numbers: from the upright one, or from the other if the upright one has names.
 * @param {Axis | null} upright
 * @param {Axis} axis
 */
function rules(upright, axis) {
  const show = axis.names.length === 0 && (upright === null || upright.names.length > 0);
  return { show, lineStyle: { color: themed("rule") } };
}

/**
 * @param {Axis} axis
 * @param {boolean} upright
 * @param {number} length in pixels
 * @param {number} widest pixels for a label
 */
function axisOptions(axis, upright, length, widest) {
  const [min, max] = extent(axis);
  const named = axis.names.length > 0;
  const stepped = axis.scale === "linear" ? axis.unit === "whole" : max - min > 1.5;
  const label = Math.max(
    ...(named ? axis.names : [min, max].map((end) => tickLabel(axis, Math.round(end)))).map(textWidth),
  );
  const ticks = Math.max(2, length / (upright ? (named ? 15 : 30) : Math.max(stepped ? 0 : 44, label + 16)));
  const step = named && axis.names.length <= 6 ? 1 : Math.max(stepped ? 1 : 0, roundStep((max - min) / ticks));
  // An end that lies between two steps gets no label.
  const onStep = (/** @type {number} */ end) => Math.abs(end / step - Math.round(end / step)) < 1e-6;
  return {
    type: "value",
    min,
    max,
    inverse: axis.low > axis.high,
    splitNumber: (max - min) / step,
    minInterval: stepped ? 1 : 0,
    axisLine: { show: false, onZero: false },
    axisTick: { show: false },
    axisLabel: {
      color: themed("muted"),
      fontSize: FONT_SIZE,
      hideOverlap: true,
      showMinLabel: onStep(min),
      showMaxLabel: onStep(max),
      formatter: (/** @type {number} */ at) => shortened(tickLabel(axis, at), widest),
    },
  };
}

/**
 * @param {string} text
 * @param {number} room
 */
function shortened(text, room) {
  const width = textWidth(text);
  return width <= room ? text : `${[...text].slice(0, Math.floor((text.length * room) / width) - 1).join("")}…`;
}

/**
 * @param {Plot} plot
 * @param {Point} point
 */
function placed(plot, [x, y]) {
  return [x === null ? Number.NaN : place(plot.x, x), y === null ? Number.NaN : place(plot.y, y)];
}

/**
 * @param {Plot} plot
 * @param {Layer} layer
 */
function series(plot, layer) {
  if (layer.type !== "line" && layer.type !== "dots") {
    return custom(plot, [layer]);
  }
  const paint = { color: color(layer.ink), opacity: layer.ink.opacity };
  const common = { silent: true, z: 3, data: layer.points.map((point) => placed(plot, point)) };
  return layer.type === "dots"
    ? { ...common, type: "scatter", symbol: MARKERS[layer.style % 4], symbolSize: 7, itemStyle: paint }
    : {
        ...common,
        type: "line",
        showSymbol: false,
        lineStyle: { ...paint, width: layer.width, type: layer.dashed ? "dashed" : "solid" },
      };
}

/**
 * @param {Plot} plot
 * @param {Layer[]} layers
 */
function custom(plot, layers) {
  return {
    type: "custom",
    silent: true,
    clip: !layers.some((layer) => layer.type === "end_text"),
    data: [[extent(plot.x)[0], extent(plot.y)[0]]],
    /** @type {(params: unknown, api: { coord: ToPixels }) => object} */
    renderItem: (_, api) => ({
      type: "group",
      // Or the marks of the answer before would stay where this one has none.
      $mergeChildren: false,
      children: layers.flatMap((layer) => shapes(plot, layer, (at) => api.coord(at))),
    }),
  };
}

/**
 * @param {Plot} plot
 * @param {Box} box
 * @param {ToPixels} toPixels
 */
export function rectangle(plot, box, toPixels) {
  const [one, other] = corners(plot, box);
  const [x0 = 0, y0 = 0] = toPixels(one);
  const [x1 = 0, y1 = 0] = toPixels(other);
  return { x: Math.min(x0, x1), y: Math.min(y0, y1), width: Math.abs(x1 - x0), height: Math.abs(y1 - y0) };
}

/**
 * @param {Plot} plot
 * @param {Layer} layer
 * @param {ToPixels} toPixels
 * @returns {object[]}
 */
function shapes(plot, layer, toPixels) {
  const style = { fill: color(layer.ink), opacity: layer.ink.opacity };
  const boxes = "boxes" in layer ? layer.boxes.map((box) => rectangle(plot, box, toPixels)) : [];
  const label = { ...style, fontSize: FONT_SIZE, verticalAlign: "middle", text: "text" in layer ? layer.text : "" };
  switch (layer.type) {
    case "boxes":
      return boxes.map((box) => {
        const gap = box.width > 4 ? layer.gap : 0;
        return { type: "rect", style, shape: { ...box, x: box.x + gap / 2, width: box.width - gap } };
      });
    case "cells":
      // Edges on whole pixels, or seams would show.
      return boxes.map(({ x, y, width, height }) => {
        const [left, top] = [Math.round(x), Math.round(y)];
        const shape = { x: left, y: top, width: Math.round(x + width) - left, height: Math.round(y + height) - top };
        return { type: "rect", style, shape };
      });
    case "whiskers":
      return boxes
        .filter((box) => box.width + box.height >= 3)
        .map(({ x, y, width, height }) => ({
          type: "rect",
          style,
          shape: { x: x - 0.6, y: y - 0.6, width: width + 1.2, height: height + 1.2 },
        }));
    case "band": {
      const points = [...layer.upper, ...layer.lower.toReversed()].map((point) => toPixels(placed(plot, point)));
      return [{ type: "polygon", style, shape: { points: points.filter((point) => point.every(Number.isFinite)) } }];
    }
    case "cell_text":
      return boxes
        .filter((box) => box.height >= 14 && textWidth(layer.text) <= box.width - 4)
        .map((box) => ({
          type: "text",
          style: { ...label, align: "center", x: box.x + box.width / 2, y: box.y + box.height / 2 },
        }));
    case "end_text":
      return layer.points.map((point) => {
        const [x = 0, y = 0] = toPixels(placed(plot, point));
        return { type: "text", style: { ...label, x: x + 6, y } };
      });
    default:
      return [];
  }
}
