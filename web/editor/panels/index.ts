export { HistoryList } from "./HistoryList.tsx";
export { Inspector } from "./inspector/Inspector.tsx";
export { Outliner } from "./outliner/Outliner.tsx";
