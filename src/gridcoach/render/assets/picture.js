// Saves a slide as a PNG, on white whatever the theme, since it is meant for a post or a question.

const PICTURE = { pad: 40, heading: 64, caption: 36, leastBoard: 440, mostBoard: 2000 };

async function boardImage(painter, frame, width, height) {
  const { margin, extent, definitions } = painter;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif"
    viewBox="${-margin} ${-margin} ${extent.join(" ")}">${definitions}${painter.shapes(frame)}</svg>`;
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  return image;
}

async function savePicture(painter, slide, fileName) {
  const { pad, heading, caption, leastBoard, mostBoard } = PICTURE;
  const width = Math.max(leastBoard, Math.min(mostBoard, painter.extent[0]));
  const height = Math.round((width * painter.extent[1]) / painter.extent[0]);
  const canvas = element("canvas", {
    width: pad + slide.frames.length * (width + pad),
    height: heading + caption + height + pad,
  });
  const pen = canvas.getContext("2d");
  const write = (text, size, x, y, room) => {
    pen.font = `600 ${size}px ${getComputedStyle(document.body).fontFamily}`;
    pen.fillText(text, x, y, room);
  };
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { fillStyle: "#1b1f27", textAlign: "center" });
  const title = slide.frames.length > 1 ? `${slide.chapter} · ${slide.title}` : slide.chapter;
  write(title, 26, canvas.width / 2, heading - 16, canvas.width - 2 * pad);
  for (const [index, frame] of slide.frames.entries()) {
    const left = pad + index * (width + pad);
    write(frame.title, 20, left + width / 2, heading + caption - 8, width);
    pen.drawImage(await boardImage(painter, frame, width, height), left, heading + caption);
  }
  element("a", { href: canvas.toDataURL("image/png"), download: fileName }).click();
}
