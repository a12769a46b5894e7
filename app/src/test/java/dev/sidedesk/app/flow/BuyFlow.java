package dev.sidedesk.app.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;

/** An agent's calls on the flow "buy". {@code more} is further fields, after a comma. */
record BuyFlow(Agent agent) {
  Agent.Got save(String more) {
    return agent.call("`action`:`flow`,`save`:`buy`,`tab`:`w1`" + more);
  }

  Agent.Got run(String more) {
    return agent.call("`action`:`flow`,`run`:`buy`,`engine`:`" + agent.engine + "`" + more);
  }

  /** Asserts where a replay fails. Its timeout is short, since it waits for what never comes. */
  void differsAt(int step, String... words) {
    assertThat(run(",`timeout`:1.5").failed("flow_failed").says(words).get("failed_step"))
        .isEqualTo("" + step);
  }
}
