// The time left, counted down between positions.

export function showClock(link, chip, digits) {
  let timer;
  link.on("game link", ({ game }) => {
    clearInterval(timer);
    chip.hidden = game?.seconds_left == null;
    if (chip.hidden || !link.connected) return;
    const since = performance.now();
    const tick = () => {
      const left = Math.max(0, Math.ceil(game.seconds_left - (performance.now() - since) / 1000));
      const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      if (digits.textContent !== text) digits.textContent = text;
    };
    tick();
    if (!game.paused && game.status !== "over") timer = setInterval(tick, 250);
  });
}
