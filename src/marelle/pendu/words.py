"""The words that the computer picks from: common ones, fit for a classroom, by theme and level.

A level says how early a pupil meets a word; the levels are model-labelled. No word stands twice.
"""

LEVELS = ("facile", "moyen", "difficile")

THEMES = {
    "animaux": (
        """chat chien cheval vache mouton cochon lapin poule canard souris lion tigre singe ours loup renard girafe
        zèbre oiseau tortue chèvre panda serpent mouche éléphant""",
        """écureuil hérisson grenouille papillon escargot crocodile kangourou chameau hibou perroquet abeille
        fourmi araignée sanglier castor marmotte gorille pigeon corbeau hirondelle coccinelle chenille lézard
        autruche hamster""",
        """hippopotame rhinocéros caméléon libellule salamandre chimpanzé lynx chamois blaireau belette antilope
        guépard léopard dromadaire rossignol mésange cigogne scarabée sauterelle chevreuil paon koala iguane
        faucon bison""",
    ),
    "nourriture": (
        """pain lait beurre fromage sucre sel soupe riz gâteau bonbon chocolat tarte crêpe miel pizza frite jambon
        poulet œuf glace purée sirop biscuit viande farine""",
        """confiture yaourt omelette croissant baguette brioche sandwich saucisse moutarde vinaigre compote galette
        goûter dessert semoule caramel vanille tartine potage gaufre céréale poivre limonade gratin beignet""",
        """ratatouille mayonnaise choucroute couscous cannelle meringue nougat madeleine camembert gruyère
        vinaigrette bouillon ragoût levure safran pâtisserie ingrédient marmelade sorbet praline brochette
        friandise tisane muscade quiche""",
    ),
    "jardin": (
        """pomme poire banane fraise cerise orange citron tomate carotte salade melon raisin prune pêche radis chou
        fleur rose graine feuille herbe tulipe haricot olive noix""",
        """abricot ananas framboise courgette poireau citrouille épinard concombre oignon noisette mandarine
        pastèque navet arrosoir brouette râteau racine bourgeon pétale muguet marguerite tournesol potager
        verger lavande""",
        """artichaut aubergine betterave pamplemousse myrtille groseille rhubarbe asperge céleri brocoli châtaigne
        coquelicot jonquille orchidée géranium jacinthe pissenlit sécateur compost thym persil ciboulette kiwi
        figue lilas""",
    ),
    "maison": (
        """table chaise porte lit mur toit lampe tapis salon cuisine chambre fenêtre four verre tasse bol savon
        douche cave garage clé balai miroir rideau assiette""",
        """armoire canapé fauteuil escalier grenier cheminée oreiller couverture baignoire lavabo robinet
        fourchette cuillère casserole placard tiroir étagère plafond couloir balcon serviette matelas coussin
        poubelle serrure""",
        """aspirateur réfrigérateur radiateur interrupteur paillasson gouttière charpente vestibule véranda commode
        édredon traversin bouilloire passoire entonnoir saladier tabouret escabeau persienne parquet carrelage
        mansarde lucarne lustre évier""",
    ),
    "école": (
        """livre cahier stylo crayon gomme règle classe tableau élève colle craie page mot lettre dessin lecture
        cour trousse feutre papier leçon note image phrase devoir""",
        """cartable cantine ciseaux dictée récréation ardoise classeur bureau exercice histoire alphabet poésie
        collège lycée vacances question réponse bulletin agenda chapitre virgule voyelle consonne rentrée examen""",
        """dictionnaire bibliothèque orthographe conjugaison grammaire vocabulaire paragraphe synonyme adjectif
        adverbe syllabe apostrophe parenthèse rédaction brouillon géographie philosophie trimestre diplôme
        baccalauréat pupitre préau estrade exposé encyclopédie""",
    ),
    "corps": (
        """main pied tête bras jambe nez bouche dent dos ventre doigt genou cou joue front oreille cheveu langue
        peau cœur pouce coude ongle visage lèvre""",
        """épaule cheville poignet menton sourcil paupière muscle cerveau poumon estomac squelette talon orteil
        mollet hanche gorge narine nombril crâne sourire barbe moustache veine nuque paume""",
        """vertèbre clavicule omoplate tibia fémur rotule phalange artère intestin thorax abdomen larynx tympan
        rétine pupille neurone tendon cartilage mâchoire molaire gencive biceps diaphragme articulation
        respiration""",
    ),
    "vêtements": (
        """robe jupe pull veste gant botte bonnet chapeau manteau pantalon chemise poche bouton laine sac short
        pyjama écharpe lacet bague collier montre coton tissu manche""",
        """chaussure chaussette casquette ceinture cravate sandale pantoufle gilet blouson tablier costume maillot
        capuche foulard bracelet lunettes parapluie moufle anorak uniforme chausson ruban couronne bretelle
        béret""",
        """imperméable salopette survêtement espadrille mocassin cagoule peignoir kimono tunique bermuda velours
        dentelle cachemire ourlet boutonnière diadème pendentif déguisement chandail poncho turban broderie
        semelle combinaison pardessus""",
    ),
    "nature": (
        """arbre forêt rivière lac montagne pierre sable terre pluie neige vent nuage orage bois champ sapin
        branche hiver été automne boue prairie colline désert feu""",
        """cascade volcan vallée ruisseau torrent falaise grotte glacier tempête tonnerre éclair brouillard flocon
        printemps champignon buisson chêne écorce rocher caillou sentier étang jungle savane source""",
        """avalanche ouragan tornade crépuscule clairière marécage stalactite geyser canyon toundra oasis banquise
        fougère bruyère peuplier bouleau érable séquoia verglas giboulée sécheresse érosion séisme horizon
        lichen""",
    ),
    "mer": (
        """plage vague bateau poisson crabe requin baleine dauphin port île voile phare marin pirate moule algue
        bouée filet rame ancre marée océan thon barque perle""",
        """coquillage crevette méduse pieuvre homard sardine saumon mouette phoque corail huître oursin navire
        capitaine équipage boussole radeau plongeur trésor rivage écume galet dune voilier nageoire""",
        """hippocampe cachalot espadon langouste calamar plancton albatros goéland cormoran archipel lagon récif
        estuaire littoral gouvernail paquebot catamaran chalutier scaphandre naufrage bâbord tribord hublot
        matelot anémone""",
    ),
    "ville": (
        """rue route gare train vélo moto bus avion camion voiture taxi pont parc place magasin marché école mairie
        banque poste métro roue tour usine musée""",
        """trottoir carrefour avenue boulevard immeuble quartier hôpital pharmacie boulangerie librairie restaurant
        fontaine tunnel tramway ambulance tracteur aéroport autoroute piéton panneau vitrine château village
        valise moteur""",
        """hélicoptère locomotive montgolfière téléphérique trottinette funiculaire lampadaire passerelle viaduc
        esplanade kiosque banlieue préfecture cathédrale monument quincaillerie embouteillage itinéraire
        caravane remorque guidon wagon péniche ascenseur impasse""",
    ),
    "métiers": (
        """docteur pompier facteur boulanger maître fermier pilote policier vendeur chanteur acteur peintre juge
        berger maçon coiffeur serveur marchand dentiste boucher pêcheur guide clown auteur danseuse""",
        """infirmière jardinier cuisinier plombier avocate journaliste professeur musicienne fleuriste pâtissier
        libraire mécanicien architecte ingénieure chauffeur couturière photographe vétérinaire écrivain factrice
        caissier gendarme magicien bijoutier agriculteur""",
        """archéologue astronaute bibliothécaire chirurgienne électricien pharmacienne informaticienne menuisier
        charpentier ébéniste apiculteur cordonnier horloger sculpteur traductrice comptable géomètre opticien
        bûcheron forgeron serrurier interprète secrétaire notaire historienne""",
    ),
    "sports": (
        """ballon balle but match course saut tennis judo ski danse rugby boxe stade équipe piste jeu bille carte
        nage golf luge marche corde patin joueur""",
        """football natation piscine raquette arbitre médaille champion victoire escalade cyclisme karaté gymnase
        sifflet tournoi vestiaire terrain podium relais marelle toupie domino puzzle échecs record panier""",
        """athlétisme gymnastique équitation escrime badminton handball marathon triathlon javelot trampoline
        chronomètre adversaire entraîneur championnat randonnée alpinisme pétanque aviron kayak hockey slalom
        plongeon haltère olympique tremplin""",
    ),
    "arts": (
        """piano guitare flûte violon tambour chanson musique film photo couleur pinceau cirque conte roman masque
        scène radio disque rouge bleu vert jaune violet chant statue""",
        """trompette batterie harpe orchestre concert chorale mélodie refrain couplet théâtre cinéma spectacle
        peinture portrait paysage palette sculpture poème légende fable comédie opéra ballet artiste décor""",
        """accordéon clarinette saxophone xylophone violoncelle contrebasse hautbois trombone harmonica cymbale
        symphonie partition solfège rythme jazz aquarelle gouache fresque mosaïque chevalet esquisse
        calligraphie marionnette chorégraphie entracte""",
    ),
    "sciences": (
        """soleil lune étoile ciel fusée planète air eau gaz métal fer ombre lumière chaleur aimant pile loupe
        espace force masse vapeur son onde cuivre balance""",
        """comète galaxie univers satellite orbite éclipse cratère atome cellule énergie oxygène liquide solide
        vitesse gravité fossile dinosaure microbe vaccin circuit ampoule chimie cristal carbone climat""",
        """télescope microscope thermomètre baromètre molécule électron hydrogène atmosphère constellation
        astéroïde météorite nébuleuse laboratoire éprouvette expérience hypothèse évaporation électricité
        chlorophylle bactérie chromosome écosystème prisme quartz azote""",
    ),
    "mathématiques": (
        """nombre chiffre carré cercle ligne point somme calcul zéro cent mille cube angle côté moitié double mètre
        litre heure minute droite total signe tiers quart""",
        """triangle rectangle losange addition division fraction équerre compas rayon sommet segment volume surface
        mesure dizaine centaine million produit problème résultat largeur longueur hauteur moyenne courbe""",
        """soustraction multiplication périmètre diamètre diagonale parallèle perpendiculaire symétrie hexagone
        polygone trapèze cylindre pyramide sphère équation théorème hypoténuse quotient numérateur dénominateur
        pourcentage probabilité abscisse vecteur algèbre""",
    ),
    "informatique": (
        """écran clavier touche robot code clic icône menu fichier dossier message texte liste boucle test mémoire
        câble site lien copie vidéo casque bogue puce donnée""",
        """ordinateur tablette logiciel programme internet réseau imprimante variable fonction condition valeur
        curseur pixel octet binaire courriel adresse console manette capteur langage commande compteur entier
        erreur""",
        """algorithme processeur compilateur navigateur sauvegarde instruction affectation itération booléen
        paramètre procédure organigramme automate matrice syntaxe caractère constante interface protocole
        arborescence chiffrement simulation numérique pointeur registre""",
    ),
}
"""For each theme, the words of each of `LEVELS`, in that order."""
