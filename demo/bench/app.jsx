import { useState } from "react";
import { createRoot } from "react-dom/client";

const PLANTS = "Monstera Fern Pothos Fig Aloe Cactus Orchid Ivy Palm Basil Mint Sage".split(" ");

export function Shop() {
  const [count, setCount] = useState(0);
  const [problem, setProblem] = useState("");
  const order = async () =>
    setProblem((await fetch("/api/order", { method: "POST" })).ok ? "" : "Something went wrong");
  return (
    <main>
      <h1>Plant shop</h1>
      <button onClick={() => setCount(count + 1)}>Add one</button>
      <p>{`In the basket: ${count}.`}</p>
      <button onClick={order}>Order</button>
      <p>{problem}</p>
      <ul style={{ columns: 3 }}>
        {PLANTS.map((name, index) => (
          <li key={name} style={{ background: `hsl(${index * 30} 50% 85%)`, padding: 40 }}>
            <a href={`#${name}`}>{name}</a>
          </li>
        ))}
      </ul>
    </main>
  );
}

createRoot(document.getElementById("root")).render(<Shop />);

// Most apps have a timer pending, and waiting for it must cost nothing.
setInterval(() => {}, 60_000);
