package io.es2doris.core.plan;

import static io.es2doris.core.plan.TableDraft.TEXTS;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.profile.Count;
import io.es2doris.core.profile.FieldProfile;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.util.stream.Stream;

/** What the profile changes in a column's type, and what it warns of. Each decision says what was seen. */
record DataRules(TableDraft draft) {
    /** A double holds every integer of this many digits. */
    private static final int EXACT_DOUBLE_DIGITS = 15;

    private static final int MAX_SCALE = 18;

    /** The user's word is final where {@code forced}. */
    boolean isArray(Field field, boolean forced) {
        Count several = draft.profile.field(field.path()).multiValued();
        if (several.any()) {
            String evidence = several.exact() && !draft.profile.sampledEverything()
                    ? TEXTS.get("evidence.atLeast", Texts.count(several.documents()))
                    : draft.evidence(several);
            draft.report(forced ? PlanCode.ARRAY_IN_SCALAR : PlanCode.ARRAY_FOUND, field.path(), evidence);
        }
        return several.any() && !forced;
    }

    DorisType widened(Field field, DorisType type) {
        FieldProfile seen = draft.profile.field(field.path());
        boolean exact = seen.integerDigits() > 0 && seen.integerDigits() <= EXACT_DOUBLE_DIGITS;
        if (isNumberClash(field) && exact && !seen.misfits().any()) {
            draft.report(PlanCode.CLASH_FITS_DOUBLE, field.path(), draft.sample());
            return Plain.DOUBLE;
        }
        DorisType wider = type;
        if (type instanceof DorisType.Decimal decimal && seen.fractionDigits() > decimal.scale()) {
            wider = seen.fractionDigits() <= MAX_SCALE
                    ? new DorisType.Decimal(decimal.precision(), seen.fractionDigits())
                    : Plain.DOUBLE;
        } else if (type instanceof DorisType.DateTime time && seen.fractionDigits() > time.fractionDigits()) {
            wider = new DorisType.DateTime(DorisType.DateTime.MAX_DIGITS);
        } else if (type instanceof DorisType.Varchar varchar && seen.longestBytes() > varchar.bytes()) {
            wider = Plain.STRING;
        } else if (type == Plain.VARIANT && !draft.version.atLeast(4, 0) && mixesObjectsAndValues(field, seen)) {
            // A VARIANT would give an object back as "" or 0 where it follows a row that holds a bare value.
            wider = Plain.JSON;
        }
        if (!wider.equals(type)) {
            draft.report(PlanCode.TYPE_WIDENED, field.path(), draft.sample(), type.sql(), wider.sql());
        }
        return wider;
    }

    private static boolean mixesObjectsAndValues(Field field, FieldProfile seen) {
        boolean point = field.kind() == FieldKind.GEO_POINT || field.kind() == FieldKind.POINT;
        return !point && seen.paths() > 0 && !seen.examples().isEmpty();
    }

    private static boolean isNumberClash(Field field) {
        String[] types = field.parameter(Field.WIDENED_FROM).orElse("").split(",", -1);
        return field.kind() == FieldKind.KEYWORD
                && Stream.of(types).map(FieldKind::of).allMatch(FieldKind::isNumber);
    }

    void checkValues(Field field, DorisType columnType) {
        FieldProfile seen = draft.profile.field(field.path());
        DorisType type = columnType.scalar();
        if (seen.misfits().any()
                && !type.isDocument()
                && !(type.isString() && !field.kind().isString())) {
            draft.report(PlanCode.VALUES_DO_NOT_FIT, field.path(), field.type(), draft.evidence(seen.misfits()));
        }
        if (type.isInteger() && field.kind().isNumber() && seen.fractionDigits() > 0) {
            draft.report(PlanCode.FRACTIONS_IN_INTEGER, field.path(), field.type(), draft.sample());
        }
        int limit = type instanceof DorisType.Varchar varchar
                ? varchar.bytes()
                : (draft.version.atLeast(4, 0) ? 10 : 1) << 20;
        if (type.isString() && seen.longestBytes() > limit) {
            String longest = Texts.bytes(seen.longestBytes());
            draft.report(PlanCode.VALUES_TOO_LONG, field.path(), draft.sample(), longest, Texts.bytes(limit));
        }
    }
}
