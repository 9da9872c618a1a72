/** The shortest change, in seconds: a jump in level is heard as a click. */
export const DECLICK = 0.005;

/** An audio parameter that moves in straight lines, each starting from wherever the last had got to. */
export class Ramp {
  private from: number;
  private startTime = 0;
  private endTime = 0;

  constructor(
    private readonly param: AudioParam,
    private target: number,
  ) {
    param.value = this.from = target;
  }

  /** As `moveTo`, but a move to the same place that is under way keeps its pace. */
  approach(target: number, time: number, seconds: number): void {
    if (target !== this.target) this.moveTo(target, time, seconds);
  }

  /** With no `seconds`, it jumps. */
  moveTo(target: number, time: number, seconds: number): void {
    const { param, startTime, endTime } = this;
    const isMoving = time > startTime && time < endTime;
    const part = isMoving ? (time - startTime) / (endTime - startTime) : Number(time >= endTime);
    this.from += (this.target - this.from) * part;
    this.target = target;
    this.startTime = time;
    this.endTime = time + seconds;
    // Firefox lacks cancelAndHoldAtTime, so a line that is cut short is drawn again up to here.
    param.cancelScheduledValues(time);
    if (isMoving) param.linearRampToValueAtTime(this.from, time);
    param.setValueAtTime(seconds ? this.from : target, time);
    if (seconds) param.linearRampToValueAtTime(target, this.endTime);
  }
}
