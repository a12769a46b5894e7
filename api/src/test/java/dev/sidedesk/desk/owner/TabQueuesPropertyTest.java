package dev.sidedesk.desk.owner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.operation.QueuePriority;
import dev.sidedesk.tab.Call;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TabQueuesPropertyTest {
  record Arrival(int connection, QueuePriority priority, boolean waits, boolean givesUp) {}

  @Provide
  Arbitrary<List<Arrival>> arrivals() {
    return Combinators.combine(
            Arbitraries.integers().between(0, 2),
            Arbitraries.of(QueuePriority.class),
            Arbitraries.of(true, false),
            Arbitraries.of(true, false, false, false))
        .as(Arrival::new)
        .list()
        .ofMaxSize(12);
  }

  /** Plays a queue on one thread: a call that waits lets every other try its luck meanwhile. */
  private static final class Play {
    final Call call = new Call(Caller.of(Path.of("/"), "o", null, Map.of()));
    final List<Arrival> arrivals;
    final List<TabQueues.Ticket> tickets = new ArrayList<>();
    final TreeSet<Integer> queued = new TreeSet<>();
    final List<Integer> waiting = new ArrayList<>();
    final List<Integer> ran = new ArrayList<>();
    final Random random;

    Play(List<Arrival> arrivals, long seed) {
      this.arrivals = arrivals;
      random = new Random(seed);
      TabQueues queues = new TabQueues();
      List<Object> connections = List.of(new Object(), new Object(), new Object());
      for (Arrival arrival : arrivals) {
        queued.add(tickets.size());
        tickets.add(
            queues.join(
                "t1", connections.get(arrival.connection()), arrival.priority(), Deadline.never()));
      }
    }

    boolean round() {
      List<Integer> order = new ArrayList<>(queued);
      Collections.shuffle(order, random);
      for (int i : order) {
        if (!queued.contains(i)) continue;
        if (tickets.get(i).tryStart()) run(i);
        else if (arrivals.get(i).givesUp() && queued.remove(i)) tickets.get(i).leave();
      }
      return true;
    }

    void run(int i) {
      Arrival arrival = arrivals.get(i);
      List<Integer> passed =
          Stream.concat(queued.headSet(i).stream(), waiting.stream().filter(other -> other < i))
              .toList();
      assertThat(tickets.get(i).passedOthers()).isEqualTo(!passed.isEmpty());
      if (!passed.isEmpty()) assertThat(waiting).as("only a wait may be passed").isNotEmpty();
      if (arrival.priority() == QueuePriority.IN_ORDER) assertThat(passed).isEmpty();
      if (arrival.priority() == QueuePriority.PASSING)
        assertThat(passed)
            .noneMatch(other -> arrivals.get(other).connection() == arrival.connection());
      queued.remove(i);
      ran.add(i);
      assertThat(queued)
          .as("one call has the tab")
          .noneMatch(other -> tickets.get(other).tryStart());
      if (arrival.waits()) {
        waiting.add(i);
        tickets.get(i).whileWaiting(call, this::round);
        waiting.removeLast();
      }
      tickets.get(i).leave();
    }
  }

  @Property(seed = "1", tries = 500)
  void callsRunOneAtATimeInOrderUnlessTheyMayPassAWait(
      @ForAll("arrivals") List<Arrival> arrivals, @ForAll long seed) {
    Play play = new Play(arrivals, seed);
    arrivals.forEach(_ -> play.round());
    assertThat(play.queued).as("nothing is stuck").isEmpty();
    assertThat(play.ran)
        .doesNotHaveDuplicates()
        .containsAll(
            IntStream.range(0, arrivals.size())
                .filter(i -> !arrivals.get(i).givesUp())
                .boxed()
                .toList());
  }
}
