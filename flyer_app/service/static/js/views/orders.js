// The game of orders.

export { mount } from "./table.js";
