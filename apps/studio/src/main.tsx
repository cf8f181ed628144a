import { render } from 'preact';
import { App } from './shell/app';
import { Studio } from './shell/studio';
import './ui/style.css';
import { views } from './views';

const studio = new Studio(views);
render(<App studio={studio} />, document.body);
void studio.start();
