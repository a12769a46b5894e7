import { createRoot } from 'react-dom/client';
import App from './App.jsx';
import './site.css';
import './self.js';
import { seed } from './seed.js';
createRoot(document.getElementById('root')).render(<><App /><p>{seed}</p></>);
