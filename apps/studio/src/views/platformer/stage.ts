import { batch, signal } from '@preact/signals';
import { Jobs } from '../../engine/jobs';
import { Player } from '../../play/player';
import type { Point } from '../../render/shapes';
import type { Effects } from '../../ui/effects';
import { fineMovementEntries, movementEntries } from './catalogue';
import { type AgentEntry, agentName, hasPlainErrand, type Scene } from './design';
import type { Editor } from './editor';
import type { Levels, Miss, Survey } from './replies';

/** The search for a nearest miss is slow, so it waits until the edits pause. */
const missDelayMilliseconds = 300;

/** What the engine is running. */
interface Running {
  levels: string;
  /** The scene's text without the goals that can change in mid-run. */
  fixed: string;
  agents: AgentEntry[];
}

/** Keeps the running scene in step with the editor. */
export class Stage {
  readonly jobs: Jobs;
  readonly player: Player;
  readonly survey = signal<Survey | null>(null);
  readonly miss = signal<Miss | null>(null);
  private running: Running | null = null;
  private restarts = false;
  private missTimer: number | undefined;

  constructor(
    private readonly editor: Editor,
    effects: Effects,
  ) {
    this.jobs = new Jobs(editor.engine);
    this.player = new Player(editor.engine);
    effects.on(
      () => [editor.history.present.value, editor.chosenAgent.value],
      () => this.update(),
    );
  }

  restart() {
    this.restarts = true;
    this.update();
  }

  /** The ground that a point belongs to, where that lies at the start. */
  async groundAt(at: Point) {
    const { editor } = this;
    const ground = await editor.engine
      .call<Point | null>('platformer.ground', { at, agent: editor.agentName.value })
      .catch(() => null); // With no scene running, the point stands as it is.
    return editor.toSpot(ground ?? at, editor.tile.value / 128);
  }

  dispose() {
    clearTimeout(this.missTimer);
    this.player.stop();
  }

  private update() {
    clearTimeout(this.missTimer);
    this.jobs.run('Building', async () => {
      await this.play();
      await this.player.step(0);
      await this.surveyReach();
      await this.player.step(0);
    });
  }

  private async play() {
    const { editor, player } = this;
    const before = this.restarts || !player.info.value ? null : this.running;
    this.running = null;
    editor.write();
    const requests = editor.levelRequests();
    const levels = JSON.stringify(requests);
    if (levels !== before?.levels) {
      editor.levels.value = await editor.engine.call<Levels>('platformer.levels', { levels: requests });
      editor.write();
    }
    const scene = editor.scene.value;
    const now = { levels, fixed: this.fixedText(scene), agents: scene.agents ?? [] };
    if (this.restarts || !player.info.value) {
      await player.load(editor.file);
      this.restarts = false;
    } else if (now.fixed !== before?.fixed || !(await this.sendAgents(before.agents, now.agents))) {
      await editor.engine.call('platformer.swap', { file: editor.file });
      player.log.value = []; // Its times are those of the scene before.
    }
    this.running = now;
  }

  private fixedText(scene: Scene) {
    const agents = scene.agents?.map((agent) => (hasPlainErrand(agent) ? { ...agent, goals: undefined } : agent));
    return this.editor.textOf({ ...scene, agents });
  }

  /** Gives them their new goals, even in mid-jump. Before its first step, the scene would still give the old ones. */
  private async sendAgents(before: AgentEntry[], agents: AgentEntry[]) {
    const { editor } = this;
    for (const [index, entry] of agents.entries()) {
      if (JSON.stringify(entry.goals) === JSON.stringify(before[index]?.goals)) continue;
      if (!this.player.frame.value?.time || !hasPlainErrand(entry) || !hasPlainErrand(before[index] ?? {}))
        return false;
      const goal = editor.spotOf(entry.goals?.[0]?.to);
      await editor.engine.call('platformer.send', {
        agent: agentName(entry, index),
        goal: goal && editor.toWorld(goal),
      });
    }
    return true;
  }

  private async surveyReach() {
    const { editor } = this;
    const [design, goal] = [editor.history.present.value, editor.goal.value];
    const question = { agent: editor.agentName.value, goal: goal && editor.toWorld(goal) };
    const asks = editor.agent.value !== undefined && this.running?.fixed === this.fixedText(editor.scene.value);
    const survey = asks ? await editor.engine.call<Survey>('platformer.survey', question) : null;
    batch(() => {
      this.survey.value = survey;
      this.miss.value = null;
    });
    if (survey?.path?.reason !== 'no_link') return;

    const settings = [...movementEntries, ...fineMovementEntries].flatMap((entry) => {
      const value = editor.ownValue(entry);
      return value === undefined ? [] : [{ name: entry.name, value }];
    });
    clearTimeout(this.missTimer);
    this.missTimer = setTimeout(() => {
      if (this.jobs.busy.value !== null || design !== editor.history.present.value) return;
      this.jobs.runToEnd('Looking for the nearest miss', async () => {
        const miss = await editor.engine.call<Miss | null>('platformer.miss', { ...question, settings });
        if (design === editor.history.present.value) this.miss.value = miss;
      });
    }, missDelayMilliseconds);
  }
}
