// Ends the run with one plain line of counts.
export default class Tally {
  onBegin(_config, suite) {
    this.suite = suite;
  }

  onEnd() {
    const count = (outcome) => this.suite.allTests().filter((test) => test.outcome() === outcome).length;
    console.log(`${count("expected")} passed, ${count("unexpected")} failed, ${count("skipped")} skipped`);
  }
}
