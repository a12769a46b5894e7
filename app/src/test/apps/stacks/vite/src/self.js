document.getElementById('self').textContent = 'self1';
import.meta.hot?.accept();
