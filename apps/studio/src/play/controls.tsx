import { Button } from '../ui/buttons';
import type { Player } from './player';

function Clock({ player }: { player: Player }) {
  return (
    <output class="clock" aria-label="Time" aria-live="off">
      {(player.frame.value?.time ?? 0).toFixed(2)} s
    </output>
  );
}

/** Pause, step, restart and speed. */
export function Transport({ player, onRestart }: { player: Player; onRestart: () => void }) {
  const paused = player.paused.value;
  const stopped = player.info.value === null;
  const stepOnce = () => {
    player.paused.value = true;
    void player.step(1);
  };
  return (
    <div class="row transport" role="group" aria-label="Playback">
      <Button
        icon={paused ? 'play' : 'pause'}
        label={paused ? 'Play' : 'Pause'}
        onClick={() => (player.paused.value = !paused)}
      />
      <Button icon="step" label="Step" disabled={stopped} onClick={stepOnce} />
      <Button icon="restart" label="Restart" onClick={onRestart} />
      <select
        aria-label="Speed of playback"
        value={player.speed.value}
        onChange={(event) => (player.speed.value = Number(event.currentTarget.value))}
      >
        {[0.1, 0.25, 0.5, 1, 2, 4].map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <Clock player={player} />
    </div>
  );
}

/** Newest first. */
export function EventLog({ player }: { player: Player }) {
  const lines = player.log.value;
  return (
    <div class="log" role="log" aria-label="Events" tabIndex={0}>
      {lines.length === 0 && <p class="hint">Nothing has happened yet.</p>}
      {lines.toReversed().map((line) => (
        <p key={line.id}>
          <time>{line.time}</time>
          <span>{line.text}</span>
        </p>
      ))}
    </div>
  );
}
