/** Makes the nodes that last as long as the device, and takes them apart with it. */
export class Patch {
  private readonly nodes: AudioNode[] = [];

  constructor(readonly context: BaseAudioContext) {}

  add<Node extends AudioNode>(node: Node): Node {
    this.nodes.push(node);
    return node;
  }

  gain(gain = 1): GainNode {
    return this.add(new GainNode(this.context, { gain }));
  }

  delay(delayTime: number): DelayNode {
    return this.add(new DelayNode(this.context, { delayTime, maxDelayTime: 2 * delayTime }));
  }

  /** Applies `shape` to samples from -1 to 1, by straight lines between evenly spaced points. */
  shaper(shape: (x: number) => number, points = 3): WaveShaperNode {
    const curve = Float32Array.from({ length: points }, (_, index) => shape((2 * index) / (points - 1) - 1));
    return this.add(new WaveShaperNode(this.context, { curve }));
  }

  /** Covers 99% of a step in its input in this many seconds. A biquad would overshoot in WebKit. */
  smoother(seconds: number): IIRFilterNode {
    const kept = 0.01 ** (1 / (seconds * this.context.sampleRate));
    return this.add(new IIRFilterNode(this.context, { feedforward: [1 - kept], feedback: [1, -kept] }));
  }

  destroy(): void {
    for (const node of this.nodes.splice(0)) node.disconnect();
  }
}
