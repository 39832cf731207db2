package litmus.internal.javac.session;

import com.sun.source.tree.ClassTree;
import com.sun.source.util.JavacTask;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.tree.TreeTranslator;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.ListBuffer;
import com.sun.tools.javac.util.Name;
import com.sun.tools.javac.util.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import litmus.internal.javac.UnitTrees;
import org.jspecify.annotations.Nullable;

/** A compilation unit that holds one wrapper class, open to editing. */
public final class ParsedUnit {
    public static final String UNKNOWN_CLASS = "Unknown$";

    private final Context context;
    private final JCCompilationUnit unit;
    private final JCClassDecl wrapper;
    private final UnitTrees syntax;
    private final WrapperPackages packages;
    private @Nullable String packageName;

    ParsedUnit(Context context, JavacTask task, JCCompilationUnit unit, JCClassDecl wrapper, WrapperPackages packages) {
        this.packages = packages;
        this.context = context;
        this.unit = unit;
        this.wrapper = wrapper;
        this.syntax = new UnitTrees(context, task, unit);
    }

    public ClassTree wrapper() {
        return wrapper;
    }

    /** The simple names that its code uses. */
    public Set<String> identifiers() {
        Set<String> names = new HashSet<>();
        new TreeScanner() {
            @Override
            public void visitIdent(JCIdent identifier) {
                names.add(identifier.name.toString());
            }
        }.scan(wrapper);
        return names;
    }

    /** Makes its code a part of this package, or with an empty name of the unnamed one. Call it before reading its names. */
    public void placeIn(String name) {
        packageName = name;
        packages.choose(unit, name);
        Set<String> types = new HashSet<>();
        for (JCTree declaration : unit.defs) {
            imported(declaration).ifPresent(member -> {
                if (member.selected instanceof JCFieldAccess owner
                        && owner.name.toString().startsWith("$")) {
                    types.add(packages.ofWrapper(owner.name.toString(), name) + "." + member.name);
                }
            });
        }
        wrapper.defs.stream()
                .filter(JCClassDecl.class::isInstance)
                .forEach(type -> types.add(name + "." + ((JCClassDecl) type).name));
        types.removeIf(type -> type.startsWith(".") || !Character.isUpperCase(type.charAt(type.lastIndexOf('.') + 1)));
        if (!types.isEmpty()) {
            new QualifiedNames(types, TreeMaker.instance(context)).translate(wrapper);
        }
    }

    /** Whether the class path has a class of this simple name in the package that the unit was placed in. */
    public boolean isInOwnPackage(String name) {
        try {
            return packageName != null
                    && context.get(JavaFileManager.class)
                                    .getJavaFileForInput(
                                            StandardLocation.CLASS_PATH,
                                            packageName.isEmpty() ? name : packageName + "." + name,
                                            JavaFileObject.Kind.CLASS)
                            != null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The last names of its imports. */
    public Set<String> importedNames() {
        Set<String> names = new HashSet<>();
        unit.defs.forEach(declaration -> imported(declaration).ifPresent(name -> names.add(name.name.toString())));
        return names;
    }

    /** Removes unused imports of definitions. JShell imports them all into every snippet, which gets ever slower. */
    public void keepImportsOf(Set<String> names) {
        Names table = Names.instance(context);
        Name prefix = table.fromString("$JShell$");
        Set<Name> used = new HashSet<>();
        names.forEach(name -> used.add(table.fromString(name)));
        ListBuffer<JCTree> kept = new ListBuffer<>();
        for (JCTree declaration : unit.defs) {
            JCFieldAccess name = imported(declaration).orElse(null);
            boolean isUnused = name != null
                    && !used.contains(name.name)
                    && name.selected instanceof JCFieldAccess owner
                    && owner.name.startsWith(prefix);
            if (!isUnused) {
                kept.add(declaration);
            }
        }
        unit.defs = kept.toList();
    }

    /** Takes {@code java.util.*} or {@code static java.lang.Math.PI}. */
    public void addImport(String name) {
        boolean isStatic = name.startsWith("static ");
        syntax.addImport(isStatic ? name.substring("static ".length()) : name, isStatic);
    }

    /** Empties a variable's initializer, so that the variable still compiles if a method that it called has changed. */
    public void dropInitializer() {
        TreeMaker make = TreeMaker.instance(context).at(wrapper.pos);
        for (JCTree member : wrapper.defs) {
            if (member instanceof JCMethodDecl method && method.name.toString().startsWith("do_it$")) {
                method.body = make.Block(0, List.of(make.Return(make.Literal(TypeTag.BOT, null))));
            }
        }
    }

    /**
     * Removes wrapper names from a variable's type. JShell writes the type of a {@code var} with the wrappers that its
     * classes had at the time. Without them, the type follows a class that is replaced, as one that the user wrote
     * does.
     */
    public void unqualifySessionClasses() {
        TreeMaker make = TreeMaker.instance(context);
        TreeTranslator unqualifier = new TreeTranslator() {
            @Override
            public void visitSelect(JCFieldAccess select) {
                super.visitSelect(select);
                if (select.selected instanceof JCFieldAccess owner
                        && owner.name.toString().startsWith("$JShell$")
                        && !select.name.toString().startsWith("$JShell$")) {
                    result = make.at(select.pos).Ident(select.name);
                }
            }
        };
        for (JCTree member : wrapper.defs) {
            if (member instanceof JCVariableDecl field) {
                field.vartype = unqualifier.translate(field.vartype);
            }
        }
    }

    /**
     * Replaces the first type or method of this name by one whose only fault is that it names {@link #UNKNOWN_CLASS}.
     * JShell keeps such a declaration, and compiles its real text again when a name in it gets a meaning.
     */
    public void makeUnresolvable(String name) {
        JCTree real = wrapper.defs.stream()
                .filter(member -> (member instanceof JCClassDecl type && type.name.contentEquals(name))
                        || (member instanceof JCMethodDecl method && method.name.contentEquals(name)))
                .findFirst()
                .orElse(null);
        if (real == null) {
            return;
        }
        TreeMaker make = TreeMaker.instance(context).at(real.pos);
        Name unknown = Names.instance(context).fromString(UNKNOWN_CLASS);
        JCTree standIn;
        if (real instanceof JCClassDecl type) {
            // Its subtypes, which may be compiled with it, must still find a class or an interface.
            long flags = Flags.PUBLIC | Flags.STATIC | (type.mods.flags & Flags.INTERFACE);
            standIn = make.ClassDef(
                    make.Modifiers(flags), type.name, List.nil(), null, List.of(make.Ident(unknown)), List.nil());
        } else {
            standIn = make.MethodDef(
                    make.Modifiers(Flags.NATIVE),
                    unknown,
                    make.Ident(unknown),
                    List.nil(),
                    List.nil(),
                    List.nil(),
                    null,
                    null);
        }
        wrapper.defs = wrapper.defs.map(member -> member.equals(real) ? standIn : member);
    }

    /** Whether JShell has replaced the bodies, as it does in a declaration that waits for a name. */
    public boolean hasStubBodies() {
        return wrapper.toString().contains("SPIResolutionException");
    }

    /** Adds a field that makes the wrapper's bytes unique, since JShell skips a class that has not changed. */
    public void stamp(int serial) {
        TreeMaker make = TreeMaker.instance(context).at(wrapper.pos);
        wrapper.defs = wrapper.defs.append(make.VarDef(
                make.Modifiers(Flags.STATIC),
                Names.instance(context).fromString("stamp$" + serial),
                make.TypeIdent(TypeTag.INT),
                null));
    }

    private static Optional<JCFieldAccess> imported(JCTree declaration) {
        // Through the public interface, as the field's type differs between JDKs.
        return declaration instanceof com.sun.source.tree.ImportTree anImport
                        && anImport.getQualifiedIdentifier() instanceof JCFieldAccess name
                ? Optional.of(name)
                : Optional.empty();
    }
}
