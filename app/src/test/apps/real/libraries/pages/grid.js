import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";

ModuleRegistry.registerModules([AllCommunityModule]);
window.rows = Array.from({ length: 5000 }, (_, id) => ({
  id,
  make: ["Ford", "Fiat", "Kia", "Audi"][id % 4],
  price: 1000 + ((id * 7919) % 9001),
}));
window.grid = createGrid(document.getElementById("root"), {
  rowData: window.rows,
  getRowId: (row) => String(row.data.id),
  columnDefs: [
    { field: "id" },
    { field: "make", filter: true, floatingFilter: true },
    { field: "price", editable: true },
  ],
});
