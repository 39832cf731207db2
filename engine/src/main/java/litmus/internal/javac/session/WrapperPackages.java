package litmus.internal.javac.session;

import static litmus.internal.value.Names.SESSION_PACKAGE;

import com.sun.source.tree.ImportTree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Scope;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.comp.Enter;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Convert;
import com.sun.tools.javac.util.Name;
import com.sun.tools.javac.util.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import litmus.internal.javac.LitmusPlugin;

/**
 * Has javac treat wrappers as classes of the packages that their code was written in. Their names go on starting with
 * {@code REPL}, as JShell needs. javac decides access, overriding and the meaning of a simple name by a class's owner
 * and a unit's package, and only those change.
 */
public final class WrapperPackages implements TaskListener {
    private static final String PREFIX = SESSION_PACKAGE + ".";

    private static final String JSHELL_TRIAL = "$JShell$DOESNOTMATTER";

    /** What a session knows of packages. An empty name is the unnamed package. */
    public interface Known {

        /** The package of a wrapper that has been compiled, by its simple name. */
        Optional<String> ofWrapper(String wrapper);

        /** The one package in which this import compiles, if it names what is not public. */
        Optional<String> onlyPackageOf(String importText);
    }

    /** Is kept by a context in which wrappers have moved, with what its last task has left in it. */
    private static final class Leftovers {
        final List<Symbol> madePublic = new ArrayList<>();
        final List<Name> aliases = new ArrayList<>();
    }

    private final Known known;
    private final boolean offersMembers;
    private final Context context;
    private final Symtab symbols;
    private final Names names;
    private final Map<JCCompilationUnit, String> chosen = new HashMap<>();
    private final List<JCCompilationUnit> units = new ArrayList<>();
    private final Set<Symbol> moved = new HashSet<>();
    private final List<Runnable> undoing = new ArrayList<>();
    private int entered;

    /** @param offersMembers whether completion is to list the package's classes, which it finds only among imports */
    WrapperPackages(Known known, boolean offersMembers, Context context) {
        this.known = known;
        this.offersMembers = offersMembers;
        this.context = context;
        this.symbols = Symtab.instance(context);
        this.names = Names.instance(context);
        Leftovers leftovers = context.get(Leftovers.class);
        if (leftovers != null) {
            leftovers.madePublic.forEach(type -> type.flags_field &= ~Flags.PUBLIC);
            leftovers.madePublic.clear();
            leftovers.aliases.forEach(alias -> symbols.removeClass(symbols.unnamedModule, alias));
            leftovers.aliases.clear();
            forgetEarlierWrappers();
        }
    }

    /** Both compilers forget the session's classes after each task, but find them by their package. */
    private void forgetEarlierWrappers() {
        List<Symbol.ClassSymbol> left = new ArrayList<>();
        Name prefix = names.fromString(PREFIX);
        for (Symbol.ClassSymbol type : symbols.getAllClasses()) {
            if (type.flatname.startsWith(prefix)) {
                left.add(type);
            }
        }
        left.forEach(type -> symbols.removeClass(symbols.unnamedModule, type.flatname));
    }

    void choose(JCCompilationUnit unit, String packageName) {
        chosen.put(unit, packageName);
        removeImports(unit, only -> !only.equals(packageName));
    }

    @Override
    public void finished(TaskEvent event) {
        if (!(event.getCompilationUnit() instanceof JCCompilationUnit unit)) {
            return;
        }
        if (event.getKind() == TaskEvent.Kind.PARSE
                && unit.defs.last() instanceof ImportTree
                && !LitmusPlugin.isClassifyingParse(unit)) {
            // JShell tries an import in a unit with no class, and so no package. The session has tried it in the right
            // one.
            removeImports(unit, only -> true);
        } else if (event.getKind() == TaskEvent.Kind.ENTER && offersMembers && chosen.containsKey(unit)) {
            unit.starImportScope.prependSubScope(unit.packge.members());
        } else if (event.getKind() == TaskEvent.Kind.ANALYZE
                && !offersMembers
                && chosen.containsKey(unit)
                && event.getTypeElement().getSimpleName().contentEquals(JSHELL_TRIAL)) {
            passOffAsPublic(unit.packge);
        }
    }

    /** JShell is about to work out the type of a {@code var}, and would take a public supertype for any other class. */
    private void passOffAsPublic(Symbol.PackageSymbol home) {
        List<Symbol.ClassSymbol> own = new ArrayList<>();
        for (Symbol.ClassSymbol type : symbols.getAllClasses()) {
            if (type.classfile != null && Convert.packagePart(type.flatname).equals(home.fullname)) {
                own.add(type);
            }
        }
        for (Symbol.ClassSymbol type : own) {
            if ((type.flags() & (Flags.PUBLIC | Flags.PRIVATE)) == 0) {
                type.flags_field |= Flags.PUBLIC;
                context.get(Leftovers.class).madePublic.add(type);
            }
        }
    }

    private void removeImports(JCCompilationUnit unit, Predicate<String> isOtherPackage) {
        unit.defs = unit.defs.stream()
                .filter(declaration -> !(declaration instanceof ImportTree each
                        && known.onlyPackageOf((each.isStatic() ? "static " : "") + each.getQualifiedIdentifier())
                                .filter(isOtherPackage)
                                .isPresent()))
                .collect(com.sun.tools.javac.util.List.collector());
    }

    /** A wrapper that is not known yet is being compiled together with the one that asks, and so is in {@code own}. */
    String ofWrapper(String wrapper, String own) {
        return known.ofWrapper(wrapper).orElse(own);
    }

    @Override
    public void started(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ENTER
                && !chosen.isEmpty()
                && event.getCompilationUnit() instanceof JCCompilationUnit unit) {
            if (entered > 0) {
                // An annotation processor has javac enter the units again.
                undoing.forEach(Runnable::run);
                undoing.clear();
                moved.clear();
                units.clear();
                entered = 0;
            }
            units.add(unit);
            unit.defs = unit.defs.append(new EndOfUnit(unit));
        }
    }

    /** No event comes between the making of a class's symbol and its first use, so this last tree stands in for one. */
    private final class EndOfUnit extends JCTree.JCSkip {
        private final JCCompilationUnit unit;

        EndOfUnit(JCCompilationUnit unit) {
            this.unit = unit;
        }

        @Override
        public void accept(Visitor visitor) {
            if (visitor instanceof Enter) {
                unit.defs = unit.defs.reverse().tail.reverse();
                if (++entered == units.size()) {
                    moveWrappers();
                }
            }
            super.accept(visitor);
        }
    }

    private void moveWrappers() {
        if (context.get(Leftovers.class) == null) {
            context.put(Leftovers.class, new Leftovers());
        }
        Symbol.PackageSymbol session = symbols.enterPackage(units.get(0).modle, names.fromString(SESSION_PACKAGE));
        for (JCCompilationUnit unit : units) {
            String name = chosen.get(unit);
            if (name != null && unit.defs.last() instanceof JCClassDecl wrapper && wrapper.sym != null) {
                unit.packge = move(wrapper.sym, name);
                wrapper.sym.flags_field |= Flags.PUBLIC;
            }
        }
        units.forEach(unit -> unit.getImports().forEach(each -> tieToWrapper(each, session)));
        for (Symbol type : session.members().getSymbols()) {
            if (!moved.contains(type) && type.name.toString().matches("\\$JShell\\$\\w+")) {
                move(type, known.ofWrapper(type.name.toString()).orElse(""));
                Symbol.Completer reader = type.completer;
                type.completer = read -> {
                    reader.complete(read);
                    read.flags_field |= Flags.PUBLIC;
                };
            }
        }
    }

    /** javac would refuse the import, as {@code REPL} is no longer the package of the wrapper that it names. */
    private void tieToWrapper(ImportTree declaration, Symbol session) {
        if (declaration.getQualifiedIdentifier() instanceof JCFieldAccess member
                && member.selected instanceof JCFieldAccess name
                && session.name.equals(TreeInfo.fullName(name.selected))) {
            Symbol wrapper = session.members().findFirst(name.name);
            if (wrapper != null) {
                member.selected = TreeMaker.instance(context).at(name.pos).Ident(name.name);
                ((JCTree.JCIdent) member.selected).sym = wrapper;
                undoing.add(() -> member.selected = name);
            }
        }
    }

    private Symbol.PackageSymbol move(Symbol wrapper, String packageName) {
        Symbol.ModuleSymbol module = units.get(0).modle;
        Symbol.PackageSymbol target = packageName.isEmpty()
                ? module.unnamedPackage
                : symbols.enterPackage(module, names.fromString(packageName));
        for (Symbol outer = target; outer instanceof Symbol.PackageSymbol; outer = outer.owner) {
            outer.flags_field |= Flags.EXISTS;
        }
        Symbol session = wrapper.owner;
        undoing.add(() -> wrapper.owner = session);
        moved.add(wrapper);
        wrapper.owner = target;
        addAlias(wrapper, module, target);
        return target;
    }

    /** Where javac writes a type itself, as in an enum's {@code values}, it spells out the owners and looks them up again. */
    private void addAlias(Symbol wrapper, Symbol.ModuleSymbol module, Symbol.PackageSymbol target) {
        Symbol.ClassSymbol alias = symbols.enterClass(module, wrapper.name, target);
        alias.completer = Symbol.Completer.NULL_COMPLETER;
        alias.members_field = Scope.WriteableScope.create(alias);
        alias.flags_field = Flags.PUBLIC;
        alias.type = wrapper.type;
        context.get(Leftovers.class).aliases.add(alias.flatname);
    }
}
