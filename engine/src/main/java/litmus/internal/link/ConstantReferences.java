package litmus.internal.link;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;

/** The classes and members that a class file names, by their internal names. Its code can use no others. */
public record ConstantReferences(List<String> classes, List<Member> members) {
    /** The tags are those of section 4.4 of the JVM's specification. */
    private static final int CLASS_TAG = 7;

    private static final int FIELD_TAG = 9;
    private static final int INTERFACE_METHOD_TAG = 11;

    /** A field, a method or a constructor. Its owner may have inherited it. */
    public record Member(String owner, String name, String descriptor) {}

    public static ConstantReferences of(ClassReader reader) {
        ConstantReferences found = new ConstantReferences(new ArrayList<>(), new ArrayList<>());
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int index = 1; index < reader.getItemCount(); index++) {
            int at = reader.getItem(index);
            // The second slot of a long or a double has no place.
            int tag = at == 0 ? 0 : reader.readByte(at - 1);
            if (tag == CLASS_TAG) {
                found.classes.add(reader.readUTF8(at, buffer));
            } else if (tag >= FIELD_TAG && tag <= INTERFACE_METHOD_TAG) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(at + 2));
                found.members.add(new Member(
                        reader.readClass(at, buffer),
                        reader.readUTF8(nameAndType, buffer),
                        reader.readUTF8(nameAndType + 2, buffer)));
            }
        }
        return found;
    }
}
