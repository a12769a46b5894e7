<p>Chips</p>

<button>From Svelte</button>
