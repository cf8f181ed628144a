/** Strokes on a grid of 16. */
const paths = {
  open: 'M2 4.5v8h12v-7H8L6.5 3.5H2z',
  download: 'M8 2.5v8M4.5 7.5 8 11l3.5-3.5M3 13.5h10',
  copy: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  check: 'M3 8.5 6.5 12 13 4.5',
  close: 'M4 4l8 8M12 4l-8 8',
  chevron: 'M4.5 6.5 8 10l3.5-3.5',
  plus: 'M8 3v10M3 8h10',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7',
  redo: 'M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3',
  play: 'M4.5 3v10l8.5-5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  step: 'M3.5 3.5v9L10 8zM12.5 3.5v9',
  restart: 'M3 8a5 5 0 1 0 1.6-3.7M4.2 1.8v3h3',
  frame: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  top: 'M2.5 2.5h11v11h-11zM2.5 8h11M8 2.5v11',
  cube: 'M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5 8 8l5.5-3M8 8v6',
  eye: 'M1.5 8C3 5 5.3 3.7 8 3.7S13 5 14.5 8C13 11 10.7 12.3 8 12.3S3 11 1.5 8zM8 6.3a1.7 1.7 0 1 0 .01 0',
  label: 'M3.5 4.5v-1h9v1M8 3.5v9M6 12.5h4',
  cut: 'M1.5 6h13M4 8.5v5h8v-5M4 3.5v-1h1.5M10.5 2.5H12v1',
  pointer: 'M3.5 2.5l9 4.5-4 1.5-1.5 4z',
  path: 'M3.5 11a1.5 1.5 0 1 0 .01 0M12.5 2a1.5 1.5 0 1 0 .01 0M4.2 11 6 6.5l4 3L11.8 5',
  walk: 'M9 1.7a1.2 1.2 0 1 0 .01 0M8.2 6 7.2 9.5 9.5 11.5V14M7.2 9.5 5 14M4.5 8.2 5.7 6.4 8.2 6l1.6 2 2 .6',
  crowd: 'M5.5 3a2 2 0 1 0 .01 0M1.5 13c0-5 8-5 8 0M10.5 3.1a2 2 0 0 1 0 3.8M11.5 9.4c1.7.3 3 1.5 3 3.6',
  link: 'M2.5 12.5C4 3 12 3 13.5 12.5M11 10.5l2.5 2 1.3-2.8',
  flag: 'M4 14V2.5h8.5l-2 3 2 3H4',
  cluster:
    'M8 2a1.5 1.5 0 1 0 .01 0M3.5 10.5a1.5 1.5 0 1 0 .01 0M12.5 10.5a1.5 1.5 0 1 0 .01 0M7.2 5l-3 5.5M8.8 5l3 5.5M5 12h6',
  tag: 'M2.5 2.5h5l6 6-5 5-6-6zM5.3 5.3v.1',
  platform: 'M3 4h10v3H3zM2.5 11.5h11M4.5 9.5l-2 2 2 2M11.5 9.5l2 2-2 2',
  headroom: 'M2.5 2h11M2.5 14h11M8 4.5v7M6 6.3l2-2 2 2M6 9.7l2 2 2-2',
  info: 'M8 2a6 6 0 1 0 .01 0M8 7.5V11M8 5v.1',
  warning: 'M8 2.2 14.3 13.3H1.7zM8 6.5v3M8 11.4v.1',
  error: 'M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5zM8 5v3.7M8 11v.1',
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
