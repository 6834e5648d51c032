package io.es2doris.core.row;

import io.es2doris.core.document.Document;
import io.es2doris.core.document.DocumentWalker;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import io.es2doris.core.row.Rescue.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Goes through a document, gives each value to its field's slot, and rescues those that have none. */
final class RowWalker extends DocumentWalker<PathNode> {
    /** An array of objects in which every object gave each of these slots exactly one value. */
    private record EvenArray(PathNode node, int token, Set<Slot> slots, int objects) {}

    private final PathNode root;
    private final Rescued rescued;
    private final List<Slot> filled = new ArrayList<>();
    private final List<EvenArray> evenArrays = new ArrayList<>();

    /** While in an array of several objects, the slots that the current one has filled. */
    private @Nullable Set<Slot> ofElement;

    private boolean uneven;

    RowWalker(Tokens tokens, PathNode root, Rescued rescued) {
        super(tokens);
        this.root = root;
        this.rescued = rescued;
    }

    /** The slots that the scanned document fills. */
    List<Slot> run() {
        for (int i = 0; i < filled.size(); i++) {
            filled.get(i).clear();
        }
        filled.clear();
        members(root, Tokens.ROOT);
        for (EvenArray array : evenArrays) {
            // A value from elsewhere in the document would shift the positions that pair the others.
            if (array.slots.stream().anyMatch(slot -> slot.count != array.objects)) {
                rescued.add(array.node.path, array.node, array.token, Reason.PAIRING);
            }
        }
        evenArrays.clear();
        return filled;
    }

    @Override
    protected boolean enter(PathNode node) {
        return !node.skipped && (node.slot == null || node.slot.shape != Slot.Shape.JSON || node.columnsBelow);
    }

    @Override
    protected void unmatched(PathNode node, String rest, int token) {
        if (!node.skipped && node.slot != null && !enter(node)) {
            fill(node.slot, token, rest);
        } else if (!node.skipped
                && !tokens.isVacant(token)
                && !node.pathOf(rest).equals(Document.EMBEDDINGS)) {
            uneven = true;
            rescued.add(node.pathOf(rest), null, token, Reason.UNMAPPED);
        }
    }

    @Override
    protected void value(PathNode node, int token) {
        if (node.skipped) {
            return;
        }
        if (node.slot != null && !(node.columnsBelow && tokens.is(token, Kind.OBJECT))) {
            fill(node.slot, token, null);
        } else if (tokens.is(token, Kind.OBJECT)) {
            members(node, token);
        } else if (!tokens.isVacant(token)) {
            List<Integer> elements = IntStream.iterate(
                            token + 1, element -> element < tokens.after(token), tokens::after)
                    .filter(element -> !tokens.isVacant(element))
                    .boxed()
                    .toList();
            if (node.columnsBelow && elements.stream().anyMatch(tokens::isContainer)) {
                objects(node, token, elements);
            } else {
                uneven = true;
                rescued.add(node.path, node, token, node.columnsBelow ? Reason.MALFORMED : Reason.UNMAPPED);
            }
        }
    }

    private void objects(PathNode node, int array, List<Integer> elements) {
        if (elements.size() == 1) {
            value(node, elements.get(0));
            return;
        } else if (ofElement != null) {
            uneven = true;
            elements.forEach(element -> element(node, element));
            return;
        }
        Set<Slot> first = null;
        uneven = false;
        for (int element : elements) {
            Set<Slot> slots = new HashSet<>();
            ofElement = slots;
            element(node, element);
            first = first == null ? slots : first;
            uneven |= !first.equals(slots);
        }
        ofElement = null;
        if (uneven || first == null) {
            rescued.add(node.path, node, array, Reason.PAIRING);
        } else {
            evenArrays.add(new EvenArray(node, array, first, elements.size()));
        }
    }

    /** Anything but an object makes the array uneven, so that it is rescued with it. */
    private void element(PathNode node, int token) {
        uneven |= !tokens.is(token, Kind.OBJECT);
        if (tokens.is(token, Kind.OBJECT)) {
            members(node, token);
        } else if (tokens.is(token, Kind.ARRAY)) {
            for (int inner = token + 1; inner < tokens.after(token); inner = tokens.after(inner)) {
                element(node, inner);
            }
        }
    }

    private void fill(Slot slot, int token, @Nullable String rest) {
        if (slot.count == 0) {
            filled.add(slot);
        }
        slot.add(token, rest);
        if (ofElement != null) {
            slot.inObjectArray = true;
            uneven |= !ofElement.add(slot) || slot.shape != Slot.Shape.VALUES || tokens.isContainer(token);
        }
    }
}
