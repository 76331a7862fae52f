// Keeps games in the tab's own storage, so that they outlast a reload but not the tab, and the next
// pupil at the same computer starts afresh.

let storage = null;
try {
  storage = sessionStorage;
} catch {} // A notebook's frame has none.

const storageKey = (puzzle) => JSON.stringify([location.pathname, puzzle, scene.allowed]);
const storedGames = (puzzle) => JSON.parse(storage?.getItem(storageKey(puzzle)) ?? "[]");
const storeGames = (puzzle, games) => storage?.setItem(storageKey(puzzle), JSON.stringify(games));
