// The character module. It works on the physics module's `World`, between its steps.

export { addCharacter, createCrowd } from "./crowd";
export { isTouching } from "./sensing";
export { moveCharacters, musterCharacters } from "./step";
