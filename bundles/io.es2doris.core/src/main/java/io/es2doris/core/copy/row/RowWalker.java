package io.es2doris.core.copy.row;

import io.es2doris.core.copy.row.Rescue.Reason;
import io.es2doris.core.document.DocumentWalker;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.document.Tokens.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
        if (node.skipped) {
            return;
        } else if (node.slot != null && !enter(node)) {
            fill(node.slot, token, rest);
        } else if (!tokens.isVacant(token)) {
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
            List<Integer> objects = new ArrayList<>();
            if (node.columnsBelow && collectObjects(token, objects)) {
                objects(node, token, objects);
            } else {
                uneven = true;
                rescued.add(node.path, node, token, node.columnsBelow ? Reason.MALFORMED : Reason.UNMAPPED);
            }
        }
    }

    /** False if the value holds no object at all. */
    private boolean collectObjects(int token, List<Integer> objects) {
        if (!tokens.is(token, Kind.ARRAY)) {
            return false;
        }
        for (int element = token + 1; element < tokens.after(token); element = tokens.after(element)) {
            if (!tokens.isVacant(element)) {
                objects.add(element);
            }
        }
        return objects.stream().anyMatch(tokens::isContainer);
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
