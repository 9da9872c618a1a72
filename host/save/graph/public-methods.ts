/**
 * The methods of the engine's classes that a game may call, by the classes' public names. A class also has those of the
 * classes that it extends. A test holds this to the API report, since nothing at run time says what is internal.
 */
export const PUBLIC_METHODS: Readonly<Record<string, string>> = {
  Assets: "load release reload",
  Atlas: "has frame clip sequence slice",
  Audio: "play playMusic stopMusic stopAll",
  BitmapFont: "kerning",
  Body: `teleport moveTo applyForce applyTorque applyImpulse applyAngularImpulse velocityAt toWorld toLocal wake destroy
    addShape removeShape replaceShape changeShape settingsOf`,
  Camera: "follow teleport shake screenToWorld worldToScreen destroy",
  Character: "resize dropThrough isTouching",
  Emitter: "burst clear finish",
  Entities: "add remove has all of",
  FlowField: "setGoal directionAt costFrom steer release destroy",
  Game: "start stop quit step draw frame afterTick send dispatch onEvent snapshot restore hash destroy",
  Image: "crop",
  Input: `player registerActions actions registerContexts pushContext popContext clearContexts activeContexts gamepads
    assignGamepad rumble lockPointer unlockPointer state isDown isPressed isReleased isCancelled isRepeated heldTicks
    heldTime wasPressedWithin consumePress value axis vector`,
  Joint: "destroy",
  KernelList: "add remove indexOf get",
  Level: `setSections stream sectionAt layer layers group collider cellToWorld worldToCell getCell getTile setTile fill
    destroy`,
  Light: "teleport destroy",
  Lighting: "lights addLight addDirectionalLight setShadows setNormalMap destroy",
  Logger: "enabled trace debug info warn error",
  Mesh: "setGeometry",
  NavGrid: "worldToCell cellToWorld getCell setCell fill findPath addFlowField canSee fieldOfView destroy",
  Random: "next range integer chance pick shuffle",
  RenderTarget: "destroy",
  RichText: "toString",
  Rope: "setPoints advance setThickness setColors",
  Scenes: "push replace replaceAll pop stateOf ready",
  SceneTime: "after every tween sequence",
  Screen: "rect circle line polygon image text measureText pushClip popClip inWorld drawTo applyEffects",
  Sprite: "play stop destroy teleport worldPosition worldAngle",
  SpriteGroup: "set destroy",
  Store: "load save clear",
  Texture: "refresh",
  Timer: "cancel skip",
  Ui: "add clear",
  Voice: "fadeTo pause resume stop",
  Widget: "add remove",
  World: `sprites addSprite addSprites addTilemap addCharacter addEmitter addText addCamera setLayer step destroy addBody
    addBodies addJoint bodies joints readPoses profile contactsBegun contactsEnded contacts jointsBroken castRay
    castRayAll castRays castShape overlapPoint overlapShape explode snapshot restore hash`,
};
