import { createWorld } from "plinth-ecs";
import "./theme.css";

await createWorld();
