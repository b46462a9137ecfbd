export * as vite6 from "vite6";
export * as vite7 from "vite7";
