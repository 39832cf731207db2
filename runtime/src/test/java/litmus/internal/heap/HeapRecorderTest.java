package litmus.internal.heap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import litmus.internal.heap.HeapRecorder.Scope;
import litmus.internal.heap.HeapSnapshot.Box;
import litmus.internal.heap.HeapSnapshot.Frame;
import litmus.internal.heap.ObjectViewTest.Node;
import litmus.internal.wire.Wire;
import org.junit.jupiter.api.Test;

class HeapRecorderTest {
    private final HeapRecorder recorder = new HeapRecorder();

    private HeapSnapshot snapshot(Object value) {
        return recorder.snapshot(List.of(new Scope(0, "Variables", Map.of("a", value))));
    }

    @Test
    void anObjectKeepsItsIdAndEqualObjectsDoNotShareOne() throws IOException {
        List<Integer> first = List.of(1);
        snapshot(first);

        HeapSnapshot heap = snapshot(new Object[] {List.of(1), first, first});

        assertThat(heap.objects().get(0).elements())
                .extracting(slot -> slot.value().target())
                .containsExactly(3, 1, 1);
        assertThat(heap.objects()).extracting(Box::id).containsExactly(2, 3, 1);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Wire.write(new DataOutputStream(bytes), heap);
        assertThat(Wire.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()))))
                .isEqualTo(heap);
    }

    @Test
    void onlyAnEmptyListThatCanGrowHasABox() {
        assertThat(snapshot(new Object[] {List.of(), new ArrayList<>()})
                        .objects()
                        .get(0)
                        .elements())
                .extracting(HeapSnapshot.Slot::value)
                .containsExactly(HeapSnapshot.Content.of("[]"), new HeapSnapshot.Content("ArrayList", 2));
    }

    @Test
    void aLongListAndALongArrayAreFolded() {
        Node head = new Node(0, null);
        for (int value = 1; value < 1_000_000; value++) {
            head = new Node(value, head);
        }

        assertThat(snapshot(head).objects()).hasSize(HeapRecorder.MOST_OBJECTS);
        assertThat(snapshot(new int[1000]).objects().get(0).omitted()).isEqualTo(1000 - HeapRecorder.MOST_SLOTS);
    }

    @Test
    void theMiddleOfADeepRecursionIsFolded() {
        List<Scope> calls = IntStream.range(0, 100)
                .mapToObj(depth -> new Scope(depth, "f" + depth, Map.of()))
                .toList();

        assertThat(recorder.snapshot(calls).frames())
                .extracting(Frame::title)
                .hasSize(HeapRecorder.MOST_FRAMES)
                .startsWith("f0", "f1", "f2", "… 89 more calls", "f92")
                .endsWith("f99");
    }
}
