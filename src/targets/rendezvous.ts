/** Lets the scenarios that are playing wait for one another. */
export class Rendezvous {
  private members = 0;
  private waiting: ((outcome: Promise<void>) => void)[] = [];
  private business?: () => Promise<void>;

  join(): void {
    this.members++;
  }

  /** Returns how many are left. */
  leave(): number {
    // The scenario that takes the leaver's place gets to join first.
    setImmediate(() => this.proceedIfAllAreHere());
    return --this.members;
  }

  /** Resolves once every member has called it, and `business` has been done once for them all. */
  onceAllHaveArrived(business: () => Promise<void> = async () => {}): Promise<void> {
    return new Promise((resolve) => {
      this.business = business;
      this.waiting.push(resolve);
      this.proceedIfAllAreHere();
    });
  }

  private proceedIfAllAreHere(): void {
    if (!this.business || this.waiting.length === 0 || this.waiting.length < this.members) return;
    const outcome = this.business();
    for (const resolve of this.waiting.splice(0)) resolve(outcome);
  }
}
