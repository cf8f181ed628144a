import { useComputed } from '@preact/signals';
import { EventLog } from '../../play/controls';
import { Button } from '../../ui/buttons';
import { Facts, figure, Foldout, Notice, Section } from '../../ui/panels';
import { jumpHeight, remedies } from './catalogue';
import { ItemsPanel, SpotField } from './items_panel';
import type { Survey } from './replies';
import type { Session } from './session';
import { lengthUnit } from './settings_panel';

/** Up to three digits, with a little to spare: flights go by whole ticks. */
function roundedUp(height: number) {
  const unit = 10 ** (Math.floor(Math.log10(height)) - 2);
  return Number((Math.ceil((1.01 * height) / unit) * unit).toPrecision(3));
}

function WhyNot({ session: { editor, stage }, path }: { session: Session; path: NonNullable<Survey['path']> }) {
  const miss = stage.miss.value;
  const needs = miss && roundedUp(miss.needs);
  return (
    <Notice kind="warning">
      <p>
        <strong>Cannot reach the goal:</strong> {path.words}.
      </p>
      {miss ? (
        <>
          <p>
            The nearest miss needs a jump of {needs}, and it has {Number(miss.has.toPrecision(6))}.
          </p>
          <Button onClick={() => editor.setValue(jumpHeight, String(needs))}>Jump {needs} high</Button>
        </>
      ) : (
        <p>{remedies[path.reason]}</p>
      )}
    </Notice>
  );
}

function Activity({ session: { editor, picture } }: { session: Session }) {
  const activity = useComputed(() => {
    const agent = picture.agents.value.find(({ name }) => name === editor.agentName.value);
    return agent?.activity.replace('_', ' a ') ?? '';
  });
  return <>{activity.value && `${editor.agentName.value}: ${activity.value}`}</>;
}

function PathPanel({ session }: { session: Session }) {
  const { editor, stage, picture, tools } = session;
  const path = stage.survey.value?.path;
  const start = picture.handles.value.find(({ title }) => title === 'Start');
  const links = Object.entries(path?.links ?? {}).map(([kind, count]) => `${count} ${kind}`);
  return (
    <Section title="Path" note={<Activity session={session} />}>
      {start && <SpotField label="Start" spot={start.spot} onChange={(to) => start.move(to)} />}
      <SpotField label="Goal" spot={editor.goal.value} onChange={(to) => tools.setGoal(to)} />
      <div role="status">
        {path?.status === 'complete' && (
          <Facts
            rows={{
              Status: path.status,
              Length: `${figure(path.length, 1)} ${lengthUnit(editor)}`,
              Cost: figure(path.cost, 1),
              'Links taken': links.join(', ') || 'none',
            }}
          />
        )}
        {path && path.status !== 'complete' && <WhyNot session={session} path={path} />}
      </div>
    </Section>
  );
}

function Tile({ label, value }: { label: string; value: string }) {
  return (
    <div class="tile">
      <output aria-label={label}>{value}</output>
      <span>{label}</span>
    </div>
  );
}

function Statistics({ session: { editor, stage } }: { session: Session }) {
  const summary = editor.levels.value?.summary;
  if (!summary) return null;
  const { reachable = 0, trapped = 0, unreachable = 0 } = stage.survey.value ?? {};
  const ground = reachable + trapped + unreachable;
  const share = (length: number) => (ground > 0 ? `${figure((100 * length) / ground)}%` : '–');
  const counted = (count: number) => (count > 0 ? figure(count) : null);
  return (
    <Section title="Statistics">
      <div class="tiles">
        <Tile label="In reach" value={share(reachable + trapped)} />
        <Tile label="Segments" value={figure(summary.segments)} />
        <Tile label="Jumps" value={figure(summary.generated_links)} />
      </div>
      <Facts
        rows={{
          'Cannot be left': trapped > 0 ? share(trapped) : null,
          'Ground to stand on': `${figure(summary.usable_length)} ${lengthUnit(editor)}`,
          'One-way segments': counted(summary.one_way_segments),
          'The level’s platforms': counted(summary.surfaces - 1),
          'The level’s links': counted(summary.links),
          'The level’s markers': counted(summary.markers),
        }}
      />
      {stage.player.info.value?.warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
    </Section>
  );
}

export function ResultsPanel({ session }: { session: Session }) {
  return (
    <>
      <PathPanel session={session} />
      <ItemsPanel editor={session.editor} handles={session.picture.handles.value} />
      <Statistics session={session} />
      <Foldout title="Events" open>
        <EventLog player={session.stage.player} />
      </Foldout>
    </>
  );
}
